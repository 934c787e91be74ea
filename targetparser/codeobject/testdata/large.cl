// A work-group of this kernel fits the 1536 VGPRs of gfx1100, and not the 1024 of gfx1102.
kernel __attribute__((reqd_work_group_size(1024, 1, 1))) void large() { __asm volatile("" ::: "v179"); }
