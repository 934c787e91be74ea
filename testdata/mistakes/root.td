include "tblgo/Processors.td"
include "tblgo/Tables.td"

class GPU<string name, list<SubtargetFeature> features> : Processor<name, features> {
  bits<4> Waves = 10;
  assert !gt(Waves, 0), name # " holds no waves";
}

def Width32 : SubtargetFeature<"width-32", "Width", "32">;
def Width45 : SubtargetFeature<"width-45", "Width", "45">;

def Misspelt : GPU<"misspelt", [Widht32]>;
def TooWide : GPU<"too-wide", []> { let Waves = 16; }
def Empty : GPU<"empty", []> { let Waves = 0; }
def Both : GPU<"both", [Width32, Width45]>;
def Unfinished : GPU<"unfinished", []>
def Twice : GPU<"both", []>;

def GPUInfo : ProcessorTable<"GPU"> { int Width = ?; }
