// The AMDGCN GPUs: name, ISA version, ELF number, and what each has beyond its
// generation (generations.td).

class Pseudo<string name, list<int> isa> : GPU<name, [LDS32K, UnknownLDSBlocks]> {
  let Arch = "amdgcn";
  let IsaVersion = isa;
  let IsPseudoTarget = true;
}

def PseudoGeneric : Pseudo<"generic", [6, 0, 0]>;
def PseudoGenericHSA : Pseudo<"generic-hsa", [7, 0, 0]>;

def GFX600 : GFX6<"gfx600", [6, 0, 0], 0x20, [FeatureFastFMAF]>;
def GFX601 : GFX6<"gfx601", [6, 0, 1], 0x21>;
def GFX602 : GFX6<"gfx602", [6, 0, 2], 0x3a>;
defm : Aliases<GFX600, ["tahiti"]>;
defm : Aliases<GFX601, ["pitcairn", "verde"]>;
defm : Aliases<GFX602, ["hainan", "oland"]>;

def GFX700 : GFX7<"gfx700", [7, 0, 0], 0x22>;
def GFX701 : GFX7<"gfx701", [7, 0, 1], 0x23, [FeatureFastFMAF]>;
def GFX702 : GFX7<"gfx702", [7, 0, 2], 0x24, [FeatureFastFMAF, LDSBanks16]>;
def GFX703 : GFX7<"gfx703", [7, 0, 3], 0x25, [LDSBanks16]>;
def GFX704 : GFX7<"gfx704", [7, 0, 4], 0x26>;
def GFX705 : GFX7<"gfx705", [7, 0, 5], 0x3b, [LDSBanks16]>;
defm : Aliases<GFX700, ["kaveri"]>;
defm : Aliases<GFX701, ["hawaii"]>;
defm : Aliases<GFX703, ["kabini", "mullins"]>;
defm : Aliases<GFX704, ["bonaire"]>;

def GFX801 : GFX8<"gfx801", [8, 0, 1], 0x28, [FeatureFastFMAF, XNACK]>;
def GFX802 : GFX8WithSGPRInitBug<"gfx802", [8, 0, 2], 0x29>;
def GFX803 : GFX8<"gfx803", [8, 0, 3], 0x2a>;
def GFX805 : GFX8WithSGPRInitBug<"gfx805", [8, 0, 5], 0x3c>;
def GFX810 : GFX8<"gfx810", [8, 1, 0], 0x2b, [XNACK, LDSBanks16]> {
  let SharedSubArchName = ?;
}
defm : Aliases<GFX801, ["carrizo"]>;
defm : Aliases<GFX802, ["iceland", "tonga"]>;
defm : Aliases<GFX803, ["fiji", "polaris10", "polaris11"]>;
defm : Aliases<GFX805, ["tongapro"]>;
defm : Aliases<GFX810, ["stoney"]>;

def GFX900 : GFX9<"gfx900", [9, 0, 0], 0x2c> {
  let XNACKOffByDefault = true;
}
def GFX902 : GFX9<"gfx902", [9, 0, 2], 0x2d>;
def GFX904 : GFX9<"gfx904", [9, 0, 4], 0x2e>;
def GFX906 : GFX9<"gfx906", [9, 0, 6], 0x2f, [FeatureDLInsts, VegaDots, SRAMECC]> {
  let XNACKOffByDefault = true;
}
def GFX908 : GFX9<"gfx908", [9, 0, 8], 0x30, [CDNA1Features]> {
  let XNACKOffByDefault = true;
}
def GFX909 : GFX9<"gfx909", [9, 0, 9], 0x31>;
def GFX90A : CDNA2<"gfx90a", [9, 0, 10], 0x3f, [
  FeatureCubeInsts, FeatureImageInsts, LDS64K, LDSBlocks512
]>;
def GFX90C : GFX9<"gfx90c", [9, 0, 12], 0x32>;
def GFX942 : CDNA3<"gfx942", [9, 4, 2], 0x4c>;
def GFX950 : GFX94<"gfx950", [9, 5, 0], 0x4f, [
  FeatureGFX950Insts, FeatureFP8Insts, OCPFP8, LDS160K, LDSBlocks1280, LDSBanks64,
  FeatureAshrPkInsts, FeatureAtomicBufferPkAddBF16Inst, FeatureBF16CvtInsts, FeatureBitOp3Insts,
  FeatureDot12Insts, FeatureDot13Insts, FeaturePermlane16Swap, FeaturePermlane32Swap,
  FeaturePRNGInst, FeatureBF8CvtScaleInsts, FeatureFP4CvtScaleInsts, FeatureFP6BF6CvtScaleInsts,
  FeatureFP8CvtScaleInsts, FeatureF16BF16ToFP6BF6CvtScaleInsts, FeatureF32ToF16BF16CvtSRInsts
]>;

// Early forms of gfx942. clang 19 knows them, and no compiler that has subarches does.
let Successor = GFX942, SubArchName = ? in {
  def GFX940 : CDNA3<"gfx940", [9, 4, 0], 0x40>;
  def GFX941 : CDNA3<"gfx941", [9, 4, 1], 0x4b>;
}

def GFX1010 : GFX101<"gfx1010", [10, 1, 0], 0x33>;
def GFX1011 : GFX101<"gfx1011", [10, 1, 1], 0x34, [NaviDots]>;
def GFX1012 : GFX101<"gfx1012", [10, 1, 2], 0x35, [NaviDots]>;
def GFX1013 : GFX101<"gfx1013", [10, 1, 3], 0x42, [FeatureBVHRayTracingInsts]>;

def GFX1030 : GFX103<"gfx1030", [10, 3, 0], 0x36>;
def GFX1031 : GFX103<"gfx1031", [10, 3, 1], 0x37>;
def GFX1032 : GFX103<"gfx1032", [10, 3, 2], 0x38>;
def GFX1033 : GFX103<"gfx1033", [10, 3, 3], 0x39>;
def GFX1034 : GFX103<"gfx1034", [10, 3, 4], 0x3e>;
def GFX1035 : GFX103<"gfx1035", [10, 3, 5], 0x3d>;
def GFX1036 : GFX103<"gfx1036", [10, 3, 6], 0x45>;

def GFX1100 : GFX11<"gfx1100", [11, 0, 0], 0x41, [Feature1536PhysicalVGPRs]>;
def GFX1101 : GFX11<"gfx1101", [11, 0, 1], 0x46, [Feature1536PhysicalVGPRs]>;
def GFX1102 : GFX11<"gfx1102", [11, 0, 2], 0x47>;
def GFX1103 : GFX11<"gfx1103", [11, 0, 3], 0x44>;

def GFX1150 : GFX11<"gfx1150", [11, 5, 0], 0x43>;
def GFX1151 : GFX11<"gfx1151", [11, 5, 1], 0x4a, [Feature1536PhysicalVGPRs]>;
def GFX1152 : GFX11<"gfx1152", [11, 5, 2], 0x55>;
def GFX1153 : GFX11<"gfx1153", [11, 5, 3], 0x58>;
def GFX1154 : GFX11<"gfx1154", [11, 5, 4], 0x57>;

def GFX1170 : GFX117<"gfx1170", [11, 7, 0], 0x5d>;
def GFX1171 : GFX117<"gfx1171", [11, 7, 1], 0x5e>;
def GFX1172 : GFX117<"gfx1172", [11, 7, 2], 0x5c>;

def GFX1200 : GFX12<"gfx1200", [12, 0, 0], 0x48>;
def GFX1201 : GFX12<"gfx1201", [12, 0, 1], 0x4e>;

def GFX1250 : GFX125<"gfx1250", [12, 5, 0], 0x49, [GFX1250Features]>;
def GFX1251 : GFX125<"gfx1251", [12, 5, 1], 0x5a, [GFX1250Features, FeatureGFX1251GEMMInsts]>;
def GFX1250Strict : GFX125<"gfx1250-strict", [12, 5, 0], 0xeb, [GFX1250Core]> {
  let SubArchName = "amdgpu12.50s";
  let ASICRevision = 0;
}

def GFX1310 : GFX13<"gfx1310", [13, 1, 0], 0x50>;
