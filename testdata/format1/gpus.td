class GPU<string name, list<SubtargetFeature> features, list<int> isa>
    : Processor<name, features> {
  list<int> IsaVersion = isa;
  list<Processor> CoveredGPUs = [];
  // Most waves that one execution unit can hold.
  int Waves = 10;
}

def DPP : SubtargetFeature<"dpp">;
def FMA : SubtargetFeature<"fma">;
def Width32 : SubtargetFeature<"width-32", "RecordsWidth", "32">;
def GFX9 : SubtargetFeature<"gfx9", implies = [DPP, Width32]>;

multiclass Steppings<list<int> steppings> {
  foreach s = steppings in
    def NAME # s : GPU<!tolower(NAME) # s, [GFX9], [9, 0, s]>;
}
defm GFX90 : Steppings<[0, 2]>;

let Waves = 8 in {
  def GFX90A : GPU<"gfx90a", [GFX9, FMA], [9, 0, 10]>;
  def Generic : GPU<"gfx9-generic", [GFX9], [9, 0, 0]> {
    let CoveredGPUs = [GFX900, GFX90A];
  }
}
def : ProcessorAlias<"mi250", "gfx90a">;
