// The GPUs before GCN. Only their names, wave sizes and LDS are recorded.

class TeraScale<string name, int mach, int waveSize, list<SubtargetFeature> features = [UnknownLDSBlocks]>
  : GPU<name, features # [LDS32K]> {
  let Arch = "r600";
  let ELFMach = mach;
  let DefaultWaveSize = waveSize;

  assert !lt(ELFMach, FirstAMDGCNMach), "the ELF number of " # name # " is one of AMDGCN's";
}

// Evergreen brought LDS.
class Evergreen<string name, int mach, int waveSize, list<SubtargetFeature> more = []>
  : TeraScale<name, mach, waveSize, more # [R600LDSAlloc, R600LDSEncoding]>;

def R600 : TeraScale<"r600", 0x01, 64>;
def R630 : TeraScale<"r630", 0x02, 32>;
def RS880 : TeraScale<"rs880", 0x03, 16>;
def RV670 : TeraScale<"rv670", 0x04, 64>;
def RV710 : TeraScale<"rv710", 0x05, 32>;
def RV730 : TeraScale<"rv730", 0x06, 32>;
def RV770 : TeraScale<"rv770", 0x07, 64>;

def Cedar : Evergreen<"cedar", 0x08, 32>;
def Cypress : Evergreen<"cypress", 0x09, 64, [FeatureFMAF]>;
def Juniper : Evergreen<"juniper", 0x0a, 64>;
def Redwood : Evergreen<"redwood", 0x0b, 64>;
def Sumo : Evergreen<"sumo", 0x0c, 64>;
def Barts : Evergreen<"barts", 0x0d, 64>;
def Caicos : Evergreen<"caicos", 0x0e, 64>;
def Cayman : Evergreen<"cayman", 0x0f, 64, [FeatureFMAF]>;
def Turks : Evergreen<"turks", 0x10, 64>;

defm : Aliases<R600, ["rv630", "rv635"]>;
defm : Aliases<RS880, ["rs780", "rv610", "rv620"]>;
defm : Aliases<RV770, ["rv740"]>;
defm : Aliases<Cedar, ["palm"]>;
defm : Aliases<Cypress, ["hemlock"]>;
defm : Aliases<Sumo, ["sumo2"]>;
defm : Aliases<Cayman, ["aruba"]>;
