// A kernel written by hand. Its metadata states 40 VGPRs and 128 SGPRs, whatever the
// descriptor takes, which is what the GPU goes by.
.text
.globl _ZN4hand4gemmILi64EEEvPf
.p2align 8
.type _ZN4hand4gemmILi64EEEvPf,@function
_ZN4hand4gemmILi64EEEvPf:
  s_endpgm

.rodata
.p2align 6
.amdhsa_kernel _ZN4hand4gemmILi64EEEvPf
  .amdhsa_next_free_vgpr 256
  .amdhsa_next_free_sgpr 90
  .amdhsa_uses_dynamic_stack 1
#ifdef __gfx942__
  .amdhsa_accum_offset 256
#endif
.end_amdhsa_kernel

.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: _ZN4hand4gemmILi64EEEvPf
    .symbol: _ZN4hand4gemmILi64EEEvPf.kd
    .vgpr_count: 40
    .sgpr_count: 128
    .kernarg_segment_size: 0
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: WAVE
    .max_flat_workgroup_size: 256
.end_amdgpu_metadata
