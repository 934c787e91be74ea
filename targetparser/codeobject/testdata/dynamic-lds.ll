; Two kernels whose launch says how much LDS they get, and one that takes none.
target triple = "amdgcn-amd-amdhsa"

; As OpenCL has a local pointer.
define amdgpu_kernel void @local_pointer(ptr addrspace(1) %p, ptr addrspace(3) %tile) {
  %x = load float, ptr addrspace(3) %tile
  store float %x, ptr addrspace(1) %p
  ret void
}

; As HIP has an extern __shared__ array, in a kernel that reads an implicit argument.
@shared = external addrspace(3) global [0 x float]
define amdgpu_kernel void @extern_shared(ptr addrspace(1) %p) {
  %implicit = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %i = load i32, ptr addrspace(4) %implicit
  %element = getelementptr float, ptr addrspace(3) @shared, i32 %i
  %x = load float, ptr addrspace(3) %element
  store float %x, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @plain(ptr addrspace(1) %p) {
  store float 1.0, ptr addrspace(1) %p
  ret void
}
