// The generic processors. Code for one runs on every GPU that it covers, so it
// may have only the features that they share.

def GFX9Generic : GFX9<"gfx9-generic", [9, 0, 0], 0x51> {
  let CoveredGPUs = [GFX900, GFX902, GFX904, GFX906, GFX909, GFX90C];
}

def GFX94Generic : GFX94<"gfx9-4-generic", [9, 4, 0], 0x5f, [LDS64K, LDSBlocks1280]> {
  let CoveredGPUs = [GFX942, GFX950];
}

def GFX101Generic : GFX101<"gfx10-1-generic", [10, 1, 0], 0x52> {
  let CoveredGPUs = [GFX1010, GFX1011, GFX1012, GFX1013];
}

def GFX103Generic : GFX103<"gfx10-3-generic", [10, 3, 0], 0x53> {
  let CoveredGPUs = [GFX1030, GFX1031, GFX1032, GFX1033, GFX1034, GFX1035, GFX1036];
}

def GFX11Generic : GFX11<"gfx11-generic", [11, 0, 3], 0x54> {
  let CoveredGPUs = [
    GFX1100, GFX1101, GFX1102, GFX1103, GFX1150, GFX1151, GFX1152, GFX1153, GFX1154
  ];
}

def GFX117Generic : GFX117<"gfx11-7-generic", [11, 7, 0], 0x62> {
  let CoveredGPUs = [GFX1170, GFX1171, GFX1172];
}

def GFX12Generic : GFX12<"gfx12-generic", [12, 0, 0], 0x59> {
  let CoveredGPUs = [GFX1200, GFX1201];
}

def GFX125Generic : GFX125<"gfx12-5-generic", [12, 5, 0], 0x5b, [GFX1250Formats]> {
  let CoveredGPUs = [GFX1250, GFX1251];
}

def GFX13Generic : GFX13<"gfx13-generic", [13, 1, 0], 0x63> {
  let CoveredGPUs = [GFX1310];
}
