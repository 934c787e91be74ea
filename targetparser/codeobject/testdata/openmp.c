#ifdef __AMDGPU__ // in place of OpenMP's device library
int __kmpc_target_init(void *environment, void *launch) { return -1; }
void __kmpc_target_deinit(void) {}
int __kmpc_get_hardware_thread_id_in_block(void) { return 0; }
#pragma omp declare target to(__kmpc_target_init, __kmpc_target_deinit, __kmpc_get_hardware_thread_id_in_block)
#endif

void set(float *p) {
#pragma omp target map(p[0:1])
  p[0] = 1;
}
