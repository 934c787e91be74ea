// The generations of AMDGCN. Each is a class that takes a GPU's name, its ISA
// version, its ELF number and the features that it has beyond its generation's.

// Features that come and go together.
def Images : Group<[FeatureImageInsts, FeatureExtendedImageInsts]>;
def GFX6MediaInsts : Group<[
  FeatureCvtPkNormVOP2Insts, FeatureLerpInst, FeatureMQSADPkInsts, FeatureMSADInsts,
  FeatureSADInsts
]>;
def MediaInsts : Group<[GFX6MediaInsts, FeatureMQSADInsts, FeatureQSADInsts]>;
def Graphics : Group<[Images, MediaInsts, FeatureCubeInsts]>;
def Clocks : Group<[FeatureSMemTimeInst, FeatureSMemRealTime]>;
def AtomicMinMax : Group<[FeatureAtomicFMinFMaxGlobalF32, FeatureAtomicFMinFMaxGlobalF64]>;
def AtomicPkAdd : Group<[
  FeatureAtomicBufferGlobalPkAddF16Insts, FeatureAtomicDSPkAdd16Insts,
  FeatureAtomicFlatPkAdd16Insts, FeatureAtomicGlobalPkAddBF16Inst
]>;
def VegaDots : Group<[FeatureDot1Insts, FeatureDot2Insts, FeatureDot7Insts, FeatureDot10Insts]>;
def NaviDots : Group<[VegaDots, FeatureDot5Insts, FeatureDot6Insts]>;
def OCPFP8 : Group<[FeatureFP8ConversionInsts, FeatureOCPFP8ConversionInsts]>;
def XNACK : Group<[FeatureXNACKSupport, FeatureXNACKOnOffModes]>;
def SRAMECC : Group<[FeatureSRAMECCSupport, FeatureSRAMECCOnOffModes]>;
def LDSBlocks512 : Group<[FeatureLDSAlloc512, FeatureLDSEncoding512]>;
def LDSBlocks1280 : Group<[FeatureLDSAlloc1280, FeatureLDSEncoding1280]>;

// What each generation brought, and all later ones kept.
def SinceGFX8 : Group<[
  FeatureCIInsts, FeatureGFX8Insts, Feature16BitInsts, FeatureDPP, FeatureFastDenormalF32
]>;
def SinceGFX9 : Group<[
  SinceGFX8, FeatureGFX9Insts, FeatureFlatGlobalInsts, FeatureFastFMAF, FeatureApertureRegs,
  FeatureGetDoorbellID
]>;
def SinceGFX10 : Group<[
  SinceGFX9, FeatureGFX10Insts, FeatureDLInsts, FeaturePermlane16Insts,
  FeatureAtomicFMinFMaxGlobalF32, FeatureSupportsWave32, Wave32VGPRs
]>;
def SinceGFX103 : Group<[SinceGFX10, FeatureGFX103Insts, FeatureDot7Insts, GFX103VGPRs]>;
def SinceGFX11 : Group<[
  SinceGFX103, FeatureGFX11Insts, FeatureDot8Insts, FeatureAtomicFAddNoRtnInsts,
  FeatureAtomicFAddRtnInsts
]>;
def SinceGFX12 : Group<[
  SinceGFX11, FeatureGFX12Insts, AtomicPkAdd, FeatureAtomicBufferPkAddBF16Inst, OCPFP8,
  FeatureSMemPrefetchInsts
]>;
def SinceGFX125 : Group<[
  SinceGFX12, FeatureGFX1250Insts, BufferWidth45, FeatureAshrPkInsts, FeatureAsyncLoadToLDSInsts,
  FeatureAtomicFMinFMaxGlobalF64, FeatureBF16CvtInsts, FeatureBF16PkInsts, FeatureBF16TransInsts,
  FeatureBitOp3Insts, FeatureClusters, FeatureCvtSRPkBF16F32Inst, FeaturePermlane16Swap,
  FeaturePRNGInst, FeatureSWakeupBarrierInst, FeatureTanhInsts, FeatureTensorCvtLUTInsts
]>;

// GCN and CDNA: gfx6 to gfx9, with waves of 64 lanes.

def GCNFeatures : Group<[FeatureWavefrontSize64, FeatureGWS, FeatureSMemTimeInst, BufferWidth32]>;

class GFX6<string name, list<int> isa, int mach, list<SubtargetFeature> more = []>
  : AMDGCN<name, isa, mach, more # [
    GCNFeatures, Images, GFX6MediaInsts, FeatureCubeInsts, AtomicMinMax,
    LDS32K, FeatureHalfAddressableLDS, FeatureLDSAlloc256, FeatureLDSEncoding256
  ]> {
  let SharedSubArchName = "amdgpu6";
}

class GFX7<string name, list<int> isa, int mach, list<SubtargetFeature> more = []>
  : AMDGCN<name, isa, mach, more # [
    GCNFeatures, Graphics, FeatureCIInsts, AtomicMinMax, LDS64K, LDSBlocks512
  ]> {
  let SharedSubArchName = "amdgpu7";
}

// gfx8 and gfx9 have the same scalar registers.
class LateGCN<string name, list<int> isa, int mach, list<SubtargetFeature> more>
  : AMDGCN<name, isa, mach, more # [GCNFeatures, SinceGFX8, Clocks]> {
  let TotalSGPRs = 800;
  let AddressableSGPRs = 102;
  let MaxSGPRs = 112;
  let SGPRGranule = 16;
}

class GFX8<string name, list<int> isa, int mach, list<SubtargetFeature> more = []>
  : LateGCN<name, isa, mach, more # [Graphics, LDS64K, LDSBlocks512]> {
  let SharedSubArchName = "amdgpu8";
}

class GFX8WithSGPRInitBug<string name, list<int> isa, int mach>
  : GFX8<name, isa, mach, [FeatureSGPRInitBug]> {
  let AddressableSGPRs = 96;
}

def GFX9Features : Group<[SinceGFX9, MediaInsts, FeatureVMemToLDSLoadInsts, XNACK]>;
def CDNA1Features : Group<[
  FeatureMAIInsts, FeatureDLInsts, NaviDots, FeatureDot3Insts, FeatureDot4Insts,
  FeatureAtomicFAddNoRtnInsts, SRAMECC
]>;

class GFX9<string name, list<int> isa, int mach, list<SubtargetFeature> more = []>
  : LateGCN<name, isa, mach, more # [GFX9Features, Graphics, LDS64K, LDSBlocks512]>;

class CDNA2<string name, list<int> isa, int mach, list<SubtargetFeature> more>
  : LateGCN<name, isa, mach, more # [
    GFX9Features, CDNA1Features, FeatureGFX90AInsts, FeatureAGPRAlloc, FeatureBackOffBarrier,
    FeatureAtomicBufferGlobalPkAddF16Insts, FeatureAtomicFAddRtnInsts,
    FeatureAtomicFMinFMaxGlobalF64, FeatureFlatBufferGlobalFAddF64Inst
  ]> {
  let MaxWavesPerEU = 8;
  let XNACKOffByDefault = true;
}

class GFX94<string name, list<int> isa, int mach, list<SubtargetFeature> more>
  : CDNA2<name, isa, mach, more # [FeatureGFX940Insts, AtomicPkAdd, FeatureBufferInvInst]>;

class CDNA3<string name, list<int> isa, int mach>
  : GFX94<name, isa, mach, [
    FeatureFP8Insts, FeatureFP8ConversionInsts, FeatureXF32Insts, LDS64K, LDSBlocks512
  ]>;

// gfx10 and later: waves of 32 lanes, each with a full set of SGPRs.

class Wave32GPU<string name, list<int> isa, int mach, list<SubtargetFeature> more>
  : AMDGCN<name, isa, mach, more # [SinceGFX10]> {
  let DefaultWaveSize = 32;
  let MaxWavesPerEU = 16;
  let TotalSGPRs = 800;
  let AddressableSGPRs = 106;
  let MaxSGPRs = 108;
  let SGPRGranule = AddressableSGPRs;
}

// Compute units come in pairs, the work-group processors.
class WGPGPU<string name, list<int> isa, int mach, list<SubtargetFeature> more>
  : Wave32GPU<name, isa, mach, more # [FeatureSupportsWGP, Graphics]> {
  let HalfSIMDs = 2;
}

class RDNA<string name, list<int> isa, int mach, list<SubtargetFeature> more>
  : WGPGPU<name, isa, mach, more # [
    LDS64K, FeatureHalfAddressableLDS, FeatureLDSEncoding512, BufferWidth32, FeatureBackOffBarrier
  ]>;

def GFX10Features : Group<[AtomicMinMax, Clocks, FeatureGWS, FeatureVMemToLDSLoadInsts]>;

class GFX101<string name, list<int> isa, int mach, list<SubtargetFeature> more = []>
  : RDNA<name, isa, mach, more # [GFX10Features, XNACK, FeatureLDSAlloc512]> {
  let MaxWavesPerEU = 20;
  let XNACKOffByDefault = true;
}

class GFX103<string name, list<int> isa, int mach, list<SubtargetFeature> more = []>
  : RDNA<name, isa, mach, more # [
    GFX10Features, SinceGFX103, NaviDots, FeatureBVHRayTracingInsts, FeatureLDSAlloc1024
  ]>;

def RDNA3Features : Group<[
  SinceGFX11, FeatureDot9Insts, FeatureDot10Insts, FeatureDot12Insts, FeatureBVHRayTracingInsts,
  FeatureLDSAlloc1024
]>;
def RDNA4Matrices : Group<[
  FeatureWMMA128BInsts, FeatureSWMMACGFX1200Insts, FeatureDot11Insts, OCPFP8
]>;

class GFX11<string name, list<int> isa, int mach, list<SubtargetFeature> more = []>
  : RDNA<name, isa, mach, more # [
    RDNA3Features, FeatureGWS, FeatureWMMA256BInsts, FeatureDot5Insts
  ]>;

class GFX117<string name, list<int> isa, int mach, list<SubtargetFeature> more = []>
  : RDNA<name, isa, mach, more # [RDNA3Features, FeatureGWS, RDNA4Matrices]>;

class GFX12<string name, list<int> isa, int mach, list<SubtargetFeature> more = []>
  : RDNA<name, isa, mach, more # [
    RDNA3Features, SinceGFX12, RDNA4Matrices, Feature1536PhysicalVGPRs
  ]>;

class GFX125<string name, list<int> isa, int mach, list<SubtargetFeature> more = []>
  : Wave32GPU<name, isa, mach, more # [
    SinceGFX125, FeatureWavefrontSize32, Feature1024AddressableVGPRs, FeatureXNACKSupport, SRAMECC,
    LDS320K, LDSBanks64, FeatureLDSAlloc2048, FeatureLDSEncoding2048,
    FeatureAddMinMaxInsts, FeatureAsyncCnt, FeatureAsyncStoreFromLDSInsts, FeatureBackOffBarrier,
    FeatureFlatBufferGlobalFAddF64Inst, FeatureLDSBarrierArriveAtomic, FeatureMcastLoadInsts,
    FeaturePkAddMinMaxInsts, FeatureSetPrioIncWGInst, FeatureTDMInsts,
    FeatureTransposeLoadF4F6Insts, FeatureVMemPrefInsts
  ]>;

// gfx1250-strict has only the first of these, and gfx12-5-generic only the second.
def GFX1250Core : Group<[
  MediaInsts, FeatureCubeInsts, FeatureSWMMACGFX1200Insts, FeatureSWMMACGFX1250Insts,
  FeatureWMMAN16Insts, XNACK
]>;
def GFX1250Formats : Group<[FeatureBlock16CvtScaleInsts, FeatureFP8E5M3Insts]>;
def GFX1250Features : Group<[
  GFX1250Core, GFX1250Formats, FeatureWMMAF4Insts, FeatureWMMA16x16x128FP8Insts
]>;

class GFX13<string name, list<int> isa, int mach, list<SubtargetFeature> more = []>
  : WGPGPU<name, isa, mach, more # [
    SinceGFX125, FeatureGFX13Insts, LDS192K, FeatureLDSAlloc1024, FeatureLDSEncoding1024,
    FeatureBlock16CvtScaleInsts, FeatureExclusiveScanInsts, FeatureF16BF16ToFP6BF6CvtScaleInsts,
    FeatureF32ToFP6BF6CvtScaleInsts, FeatureFP6BF6ToF16BF16F32CvtScaleInsts, FeatureWaveMatchInsts
  ]>;
