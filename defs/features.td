// The features that a compiler front end can name, in the order of LLVM's
// feature bits. Each becomes a Go constant with the name of its record.

class Flag<string name, string description, list<SubtargetFeature> implies = []>
  : SubtargetFeature<name, "", "true", description, implies>;

// A fact about the hardware. A front end can ask for it, but never passes it on
// as a target feature.
class Trait<string name, string description, list<SubtargetFeature> implies = []>
  : Flag<name, description, implies>;

// Instructions.
def Feature16BitInsts : Flag<"16-bit-insts", "16-bit integer and float arithmetic">;
def FeatureAddMinMaxInsts : Flag<"add-min-max-insts", "An add fused with a minimum or maximum">;
def FeatureAshrPkInsts : Flag<"ashr-pk-insts",
  "Arithmetic shifts that pack their results into bytes">;
def FeatureAsyncLoadToLDSInsts : Flag<"async-load-to-lds-insts",
  "Asynchronous copies from global memory to LDS">;
def FeatureAsyncStoreFromLDSInsts : Flag<"async-store-from-lds-insts",
  "Asynchronous copies from LDS to global memory">;
def FeatureAsyncCnt : Flag<"asynccnt", "A wait counter for asynchronous copies">;
def FeatureAtomicBufferGlobalPkAddF16Insts : Flag<"atomic-buffer-global-pk-add-f16-insts",
  "Atomic add of two f16 in buffers and global memory">;
def FeatureAtomicBufferPkAddBF16Inst : Flag<"atomic-buffer-pk-add-bf16-inst",
  "Atomic add of two bf16 in buffers">;
def FeatureAtomicDSPkAdd16Insts : Flag<"atomic-ds-pk-add-16-insts",
  "Atomic add of two 16-bit floats in LDS">;
def FeatureAtomicFMinFMaxGlobalF32 : Flag<"atomic-fmin-fmax-global-f32",
  "Atomic f32 minimum and maximum in global memory">;
def FeatureAtomicFMinFMaxGlobalF64 : Flag<"atomic-fmin-fmax-global-f64",
  "Atomic f64 minimum and maximum in global memory">;
def FeatureAtomicFAddNoRtnInsts : Flag<"atomic-fadd-no-rtn-insts",
  "Atomic f32 add that returns nothing">;
def FeatureAtomicFAddRtnInsts : Flag<"atomic-fadd-rtn-insts",
  "Atomic f32 add that returns the old value">;
def FeatureAtomicFlatPkAdd16Insts : Flag<"atomic-flat-pk-add-16-insts",
  "Atomic add of two 16-bit floats at a flat address">;
def FeatureAtomicGlobalPkAddBF16Inst : Flag<"atomic-global-pk-add-bf16-inst",
  "Atomic add of two bf16 in global memory">;
def FeatureBF16CvtInsts : Flag<"bf16-cvt-insts", "Conversions to and from bf16">;
def FeatureBF16PkInsts : Flag<"bf16-pk-insts", "Arithmetic on pairs of bf16">;
def FeatureBF16TransInsts : Flag<"bf16-trans-insts", "Transcendental functions of bf16">;
def FeatureBF8CvtScaleInsts : Flag<"bf8-cvt-scale-insts", "Scaled conversions to and from bf8">;
def FeatureBVHRayTracingInsts : Flag<"bvh-ray-tracing-insts",
  "Ray tests against a bounding volume hierarchy">;
def FeatureBitOp3Insts : Flag<"bitop3-insts", "Any bitwise function of three operands">;
def FeatureBufferInvInst : Flag<"buffer-inv-inst", "The buffer_inv cache invalidation">;
def FeatureCIInsts : Flag<"ci-insts", "The instructions that gfx7 added">;
def FeatureClusters : Flag<"clusters", "Work-groups can be launched in clusters">;
def FeatureCubeInsts : Flag<"cube-insts", "Cube map coordinates">;
def FeatureCvtPkNormVOP2Insts : Flag<"cvt-pknorm-vop2-insts",
  "Conversions to pairs of normalized 16-bit integers">;
def FeatureCvtSRPkBF16F32Inst : Flag<"cvt-sr-pk-bf16-f32-inst",
  "Stochastic rounding of two f32 to bf16">;
def FeatureDLInsts : Flag<"dl-insts", "v_fmac_f32 and v_xnor_b32">;
def FeatureDPP : Flag<"dpp", "Operands can come from a neighboring lane">;
def FeatureDot10Insts : Flag<"dot10-insts", "Dot product of f16 pairs into f32">;
def FeatureDot11Insts : Flag<"dot11-insts", "Dot products of fp8 and bf8">;
def FeatureDot12Insts : Flag<"dot12-insts", "Dot product of bf16 pairs into f32">;
def FeatureDot13Insts : Flag<"dot13-insts", "Accumulating dot product of bf16 pairs">;
def FeatureDot1Insts : Flag<"dot1-insts", "Dot products of signed 8-bit and 4-bit integers">;
def FeatureDot2Insts : Flag<"dot2-insts", "Dot products of 16-bit integers">;
def FeatureDot3Insts : Flag<"dot3-insts", "Accumulating dot product of 4-bit integers">;
def FeatureDot4Insts : Flag<"dot4-insts", "Accumulating dot product of 16-bit integers">;
def FeatureDot5Insts : Flag<"dot5-insts", "Accumulating dot product of f16 pairs">;
def FeatureDot6Insts : Flag<"dot6-insts", "Accumulating dot product of 8-bit integers">;
def FeatureDot7Insts : Flag<"dot7-insts", "Dot products of unsigned 8-bit and 4-bit integers">;
def FeatureDot8Insts : Flag<"dot8-insts", "Dot products of integers of mixed sign">;
def FeatureDot9Insts : Flag<"dot9-insts", "Dot products with a 16-bit float result">;
def FeatureExclusiveScanInsts : Flag<"exclusive-scan-insts", "Exclusive prefix scans">;
def FeatureExtendedImageInsts : Flag<"extended-image-insts",
  "Image sampling beyond the basic forms">;
def FeatureF16BF16ToFP6BF6CvtScaleInsts : Flag<"f16bf16-to-fp6bf6-cvt-scale-insts",
  "Scaled conversions from 16-bit to 6-bit floats">;
def FeatureF32ToF16BF16CvtSRInsts : Flag<"f32-to-f16bf16-cvt-sr-insts",
  "Stochastic rounding of f32 to 16-bit floats">;
def FeatureF32ToFP6BF6CvtScaleInsts : Flag<"f32-to-fp6bf6-cvt-scale-insts",
  "Scaled conversions from f32 to 6-bit floats">;
def FeatureFP4CvtScaleInsts : Flag<"fp4-cvt-scale-insts", "Scaled conversions to and from fp4">;
def FeatureFP6BF6CvtScaleInsts : Flag<"fp6bf6-cvt-scale-insts",
  "Scaled conversions to and from 6-bit floats">;
def FeatureFP8ConversionInsts : Flag<"fp8-conversion-insts",
  "Conversions to and from 8-bit floats">;
def FeatureFP8CvtScaleInsts : Flag<"fp8-cvt-scale-insts", "Scaled conversions to and from fp8">;
def FeatureBlock16CvtScaleInsts : Flag<"block16-cvt-scale-insts",
  "Conversions with one scale for each 16 values">;
def FeatureFP8E5M3Insts : Flag<"fp8e5m3-insts", "The E5M3 format of 8-bit floats">;
def FeatureFP8Insts : Flag<"fp8-insts", "Matrix arithmetic on 8-bit floats">;
def FeatureFP6BF6ToF16BF16F32CvtScaleInsts : Flag<"fp6bf6-to-f16bf16f32-cvt-scale-insts",
  "Scaled conversions from 6-bit to wider floats">;
def FeatureFlatBufferGlobalFAddF64Inst : Flag<"flat-buffer-global-fadd-f64-inst",
  "Atomic f64 add in buffers, global and flat memory">;
def FeatureFlatGlobalInsts : Flag<"flat-global-insts",
  "Loads and stores that address only global memory">;
def FeatureGFX10Insts : Flag<"gfx10-insts", "The instructions that gfx10 added">;
def FeatureGFX103Insts : Flag<"gfx10-3-insts", "The instructions that gfx10.3 added">;
def FeatureGFX11Insts : Flag<"gfx11-insts", "The instructions that gfx11 added">;
def FeatureGFX1250Insts : Flag<"gfx1250-insts", "The instructions that gfx1250 added">;
def FeatureGFX1251GEMMInsts : Flag<"gfx1251-gemm-insts",
  "The matrix instructions that gfx1251 added">;
def FeatureGFX12Insts : Flag<"gfx12-insts", "The instructions that gfx12 added">;
def FeatureGFX13Insts : Flag<"gfx13-insts", "The instructions that gfx13 added">;
def FeatureGFX8Insts : Flag<"gfx8-insts", "The instructions that gfx8 added">;
def FeatureGFX90AInsts : Flag<"gfx90a-insts",
  "The instructions that gfx90a added; VGPRs and AGPRs share one file", [UnifiedVGPRs]>;
def FeatureGFX940Insts : Flag<"gfx940-insts", "The instructions that gfx9.4 added">;
def FeatureGFX950Insts : Flag<"gfx950-insts", "The instructions that gfx950 added">;
def FeatureGFX9Insts : Flag<"gfx9-insts", "The instructions that gfx9 added">;
def FeatureGWS : Flag<"gws", "Global wave synchronization">;
def FeatureImageInsts : Flag<"image-insts", "Image loads, stores and sampling">;
def FeatureLDSBarrierArriveAtomic : Flag<"lds-barrier-arrive-atomic",
  "Atomic arrival at a barrier kept in LDS">;
def FeatureLerpInst : Flag<"lerp-inst", "Averages of packed bytes">;
def FeatureMAIInsts : Flag<"mai-insts",
  "Matrix instructions and their accumulator registers (AGPRs)", [AGPRs256]>;
def FeatureMcastLoadInsts : Flag<"mcast-load-insts",
  "Loads that serve several work-groups of a cluster">;
def FeatureMQSADInsts : Flag<"mqsad-insts", "Masked quad sum of absolute differences">;
def FeatureMQSADPkInsts : Flag<"mqsad-pk-insts", "Masked quad sum of absolute differences, packed">;
def FeatureMSADInsts : Flag<"msad-insts", "Masked sum of absolute differences">;
def FeatureOCPFP8ConversionInsts : Flag<"ocp-fp8-conversion-insts",
  "8-bit float conversions use the OCP formats">;
def FeaturePermlane16Insts : Flag<"permlane16-insts", "Permutations within rows of 16 lanes">;
def FeaturePermlane16Swap : Flag<"permlane16-swap",
  "Swaps of rows of 16 lanes between two registers">;
def FeaturePermlane32Swap : Flag<"permlane32-swap",
  "Swaps of rows of 32 lanes between two registers">;
def FeaturePkAddMinMaxInsts : Flag<"pk-add-min-max-insts",
  "A packed add fused with a minimum or maximum">;
def FeaturePRNGInst : Flag<"prng-inst", "A pseudo-random number step">;
def FeatureQSADInsts : Flag<"qsad-insts", "Quad sum of absolute differences">;
def FeatureSMemRealTime : Flag<"s-memrealtime", "s_memrealtime reads a clock of constant rate">;
def FeatureSMemTimeInst : Flag<"s-memtime-inst", "s_memtime reads the cycle counter">;
def FeatureSWMMACGFX1200Insts : Flag<"swmmac-gfx1200-insts",
  "The sparse matrix instructions of gfx1200">;
def FeatureSWMMACGFX1250Insts : Flag<"swmmac-gfx1250-insts",
  "The sparse matrix instructions of gfx1250">;
def FeatureSWakeupBarrierInst : Flag<"s-wakeup-barrier-inst",
  "Waking the waves that belong to a barrier">;
def FeatureSADInsts : Flag<"sad-insts", "Sum of absolute differences">;
def FeatureSetPrioIncWGInst : Flag<"setprio-inc-wg-inst",
  "Raising the priority of a whole work-group">;
def FeatureSMemPrefetchInsts : Flag<"smem-prefetch-insts", "Prefetching through the scalar unit">;
def FeatureTDMInsts : Flag<"tdm-insts", "The tensor data mover">;
def FeatureTanhInsts : Flag<"tanh-insts", "Hyperbolic tangent">;
def FeatureTensorCvtLUTInsts : Flag<"tensor-cvt-lut-insts",
  "Tensor conversions through a look-up table">;
def FeatureTransposeLoadF4F6Insts : Flag<"transpose-load-f4f6-insts",
  "Transposing loads of 4-bit and 6-bit floats">;
def FeatureVMemToLDSLoadInsts : Flag<"vmem-to-lds-load-insts",
  "Vector memory loads that write straight to LDS">;
def FeatureVMemPrefInsts : Flag<"vmem-pref-insts", "Prefetching through the vector memory unit">;
def FeatureWaveMatchInsts : Flag<"wave-match-insts",
  "Finding the lanes of a wave that hold equal values">;
def FeatureWMMA128BInsts : Flag<"wmma-128b-insts", "Wave matrix multiplies with 128-bit operands">;
def FeatureWMMA256BInsts : Flag<"wmma-256b-insts", "Wave matrix multiplies with 256-bit operands">;
def FeatureWMMAN16Insts : Flag<"wmma-n16-insts", "Wave matrix multiplies whose N is 16">;
def FeatureWMMAF4Insts : Flag<"wmma-f4-insts", "Wave matrix multiplies of fp4">;
def FeatureWMMA16x16x128FP8Insts : Flag<"wmma-16x16x128fp8-insts",
  "Wave matrix multiplies of 8-bit floats, 16 by 16 by 128">;
def FeatureXF32Insts : Flag<"xf32-insts", "Matrix arithmetic on reduced-precision f32">;

// Wave sizes. A GPU that has one of these runs no other size.
def FeatureWavefrontSize32 : Flag<"wavefrontsize32", "Waves have 32 lanes">;
def FeatureWavefrontSize64 : Flag<"wavefrontsize64", "Waves have 64 lanes">;

// Traits.
def FeatureSupportsWGP : Trait<"supports-wgp",
  "A work-group can span the two compute units of a WGP">;
def FeatureSupportsWave32 : Trait<"supports-wave32", "Waves can have 32 lanes">;
def FeatureFastFMAF : Trait<"fast-fmaf",
  "An f32 fused multiply-add is as fast as a multiply and an add">;
def FeatureFastDenormalF32 : Trait<"fast-denormal-f32", "Denormal f32 values cost nothing extra">;
def FeatureXNACKSupport : Trait<"xnack-support",
  "A memory access can be retried after a page fault">;
def FeatureSRAMECCSupport : Trait<"sramecc-support", "On-chip memory can correct errors">;
def FeatureXNACKOnOffModes : Trait<"xnack-on-off-modes", "XNACK can be switched on and off">;
def FeatureSRAMECCOnOffModes : Trait<"sramecc-on-off-modes", "SRAM ECC can be switched on and off">;
def FeatureSGPRInitBug : Trait<"sgpr-init-bug",
  "Every kernel must allocate the same number of SGPRs">;
def FeatureApertureRegs : Trait<"aperture-regs",
  "Registers hold the bases of LDS and scratch memory">;
def FeatureGetDoorbellID : Trait<"get-doorbell-id", "A wave can ask for the doorbell of its queue">;
def FeatureAGPRAlloc : Trait<"agpr-alloc", "A kernel chooses where its AGPRs begin">;
def Feature1536PhysicalVGPRs : Trait<"1536-physical-vgprs",
  "The VGPR file is half as large again", [LargeVGPRs]>;
def Feature1024AddressableVGPRs : Trait<"1024-addressable-vgprs",
  "A wave can address the whole VGPR file", [WideVGPRs]>;
def FeatureHalfAddressableLDS : Trait<"half-addressable-physical-local-memory",
  "A work-group can address only half of the LDS">;
def FeatureBackOffBarrier : Trait<"back-off-barrier",
  "A barrier need not wait for memory accesses in flight">;

// Units of LDS. Each sets a column.
class LDSUnit<string name, string column, int bytes, string description>
  : Trait<name # bytes, description # " in blocks of " # bytes # " bytes"> {
  let FieldName = column;
  let Value = !cast<string>(bytes);
}

defvar LDSUnitSizes = [256, 512, 1024, 1280, 2048];
foreach bytes = LDSUnitSizes in
  def FeatureLDSAlloc#bytes
    : LDSUnit<"lds-alloc-granularity-", "LDSAllocGranule", bytes, "LDS is handed out">;
foreach bytes = LDSUnitSizes in
  def FeatureLDSEncoding#bytes
    : LDSUnit<"lds-encoding-granularity-", "LDSEncodingGranule", bytes, "Registers count LDS">;

// R600.
def FeatureFMAF : Flag<"fmaf", "An f32 fused multiply-add">;
