; A kernel that asks for at most two waves per EU, so the compiler pads its VGPRs,
; and one with a required work-group size.
define amdgpu_kernel void @capped(ptr addrspace(1) %p) #0 {
  store i32 1, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @sized(ptr addrspace(1) %p) #1 !reqd_work_group_size !0 {
  store i32 1, ptr addrspace(1) %p
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,256" "amdgpu-waves-per-eu"="1,2" }
attributes #1 = { "amdgpu-flat-work-group-size"="128,128" }
!0 = !{i32 8, i32 8, i32 2}
