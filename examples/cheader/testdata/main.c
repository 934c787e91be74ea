#include <stdio.h>

#include "amdgpu.h"

int main(void) {
  printf("%s\n", amdgpu_table[AMDGPU_GFX10_3_GENERIC].name);
  for (int i = 0; i < AMDGPU_COUNT; i++) {
    const struct amdgpu_info *gpu = &amdgpu_table[i];
    printf("%s %d %d %d %d\n", gpu->name, gpu->elf_mach, gpu->max_waves_per_eu, gpu->lds_bytes, gpu->has_dpp);
  }
  return 0;
}
