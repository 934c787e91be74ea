// The chips and the boards that are sold with them, by GPU. product.td has the classes
// and the sources. Where a short name fits two boards, it means the earlier one.

let GPU = GFX600, GPUSource = DeviceInfo in {
  def : Chip<"Tahiti", [
    0x6780, 0x6784, 0x6788, 0x678a, 0x6798, 0x6799, 0x679a, 0x679b, 0x679e
  ], [DeviceInfo]>;
}

let GPU = GFX601, GPUSource = DeviceInfo in {
  def : Chip<"Pitcairn", [
    0x6800, 0x6801, 0x6806, 0x6808, 0x6809, 0x6810, 0x6811, 0x6818, 0x6819, 0x684c
  ], [DeviceInfo]>;
  def : Chip<"Cape Verde", [
    0x6820, 0x6821, 0x6822, 0x6823, 0x6825, 0x6826, 0x6827, 0x6828, 0x682b, 0x682c, 0x682d, 0x682f,
    0x6830, 0x6831, 0x6835, 0x6837, 0x683d, 0x683f
  ], [DeviceInfo]>;
}

let GPU = GFX602, GPUSource = DeviceInfo in {
  def : Chip<"Oland", [
    0x6600, 0x6601, 0x6604, 0x6605, 0x6606, 0x6607, 0x6608, 0x6610, 0x6611, 0x6613, 0x6617
  ], [DeviceInfo]>;
  def : Chip<"Hainan", [0x6660, 0x6663, 0x6664, 0x6665, 0x6666, 0x6667, 0x666f], [DeviceInfo]>;
}

let GPU = GFX700, GPUSource = Libhsakmt, IsIntegrated = true in {
  def : Chip<"Kaveri", [
    0x1304, 0x1305, 0x1306, 0x1307, 0x1309, 0x130a, 0x130b, 0x130c, 0x130d, 0x130e, 0x130f, 0x1310,
    0x1311, 0x1312, 0x1313, 0x1315, 0x1316, 0x1317, 0x1318, 0x131b, 0x131c, 0x131d
  ], [Libhsakmt, PCIIDRepository]>;
}

let GPU = GFX701, GPUSource = Libhsakmt in {
  def : Chip<"Hawaii", [
    0x67a0, 0x67a1, 0x67a2, 0x67a8, 0x67a9, 0x67aa, 0x67b0, 0x67b1, 0x67b8, 0x67b9, 0x67ba, 0x67be
  ], [Libhsakmt]>;
}

let GPU = GFX703, GPUSource = DeviceInfo, IsIntegrated = true in {
  def : Chip<"Kalindi", [
    0x9830, 0x9831, 0x9832, 0x9833, 0x9834, 0x9835, 0x9836, 0x9837, 0x9838, 0x9839, 0x983d
  ], [DeviceInfo]>;
  def : Chip<"Mullins", [0x9850, 0x9851, 0x9852, 0x9853, 0x9854, 0x9855, 0x9856], [DeviceInfo]>;
}

let GPU = GFX704, GPUSource = DeviceInfo in {
  def : Chip<"Bonaire", [
    0x6640, 0x6646, 0x6647, 0x6649, 0x6658, 0x665c, 0x665d, 0x665f
  ], [DeviceInfo]>;
}

let GPU = GFX801, GPUSource = Libhsakmt, IsIntegrated = true in {
  def : Chip<"Carrizo", [0x9870, 0x9874, 0x9875, 0x9876, 0x9877], [Libhsakmt]>;
}

let GPU = GFX802, GPUSource = Libhsakmt in {
  def : Chip<"Tonga", [
    0x6920, 0x6921, 0x6928, 0x6929, 0x692b, 0x692f, 0x6930, 0x6938, 0x6939
  ], [Libhsakmt]>;
}

let GPU = GFX802, GPUSource = DeviceInfo in {
  def : Chip<"Iceland", [0x6900, 0x6901, 0x6902, 0x6907], [DeviceInfo]>;
}

let GPU = GFX803, GPUSource = Libhsakmt in {
  def : Chip<"Fiji", [0x7300, 0x730f], [Libhsakmt]>;
  def : Chip<"Polaris 10", [
    0x67c0, 0x67c1, 0x67c2, 0x67c4, 0x67c7, 0x67c8, 0x67c9, 0x67ca, 0x67cc, 0x67cf, 0x67d0, 0x67df,
    0x6fdf
  ], [Libhsakmt]>;
  def : Chip<"Polaris 11", [
    0x67e0, 0x67e1, 0x67e3, 0x67e7, 0x67e8, 0x67e9, 0x67eb, 0x67ef, 0x67ff
  ], [Libhsakmt]>;
  def : Chip<"Polaris 12", [
    0x6980, 0x6981, 0x6984, 0x6985, 0x6986, 0x6987, 0x6995, 0x6997, 0x699f
  ], [Libhsakmt, DeviceInfo]>;
  def : Chip<"Vega M", [0x694c, 0x694e, 0x694f], [Libhsakmt]>;
  def : Board<"FirePro S9300 x2", [ID<0x7300, [0xc1]>]>;
  def : Board<"Radeon 540", [ID<0x6987, [0xc7]>, ID<0x699f, [0xc1, 0xc9]>]>;
  def : Board<"Radeon 540X", [ID<0x6987, [0xc3]>]>;
  def : Board<"Radeon 550", [ID<0x67ef, [0xef]>]>;
  def : Board<"Radeon 550X", [ID<0x6987, [0xc0]>]>;
  def : Board<"Radeon E9260", [ID<0x67e8, [0x80]>]>;
  def : Board<"Radeon E9390", [ID<0x67c7, [0x80]>]>;
  def : Board<"Radeon E9550", [ID<0x67c0, [0x80]>]>;
  def : Board<"Radeon E9560", [ID<0x67c4, [0x80]>]>;
  def : Board<"Radeon E9565", [ID<0x67c4, [0x80]>]>;
  def : Board<"Radeon Pro 465", [ID<0x67ff, [0xc0]>]>;
  def : Board<"Radeon Pro 580X", [ID<0x67df, [0xc0, 0xeb]>]>;
  def : Board<"Radeon Pro Duo", [ID<0x7300, [0xc9]>]>;
  def : Board<"Radeon Pro V5300X", [ID<0x67eb, [0x00]>]>;
  def : Board<"Radeon Pro V7300X", [ID<0x67c2, [0x02]>, ID<0x67d0, [0x02]>]>;
  def : Board<"Radeon Pro V7350x2", [ID<0x67c2, [0x01]>, ID<0x67d0, [0x01]>]>;
  def : Board<"Radeon Pro WX 2100", [ID<0x6986, [0x00]>, ID<0x6995, [0x00]>, ID<0x6997, [0x00]>]>;
  def : Board<"Radeon Pro WX 3100", [ID<0x6980, [0x00]>, ID<0x6985, [0x00]>]>;
  def : Board<"Radeon Pro WX 3200", [ID<0x6981, [0x00, 0x01, 0x10]>]>;
  def : Board<"Radeon Pro WX 4100", [ID<0x67e3, [0x00]>]>;
  def : Board<"Radeon Pro WX 5100", [ID<0x67c7, [0x00]>]>;
  def : Board<"Radeon Pro WX 7100", [ID<0x67c0, [0x00]>, ID<0x67c4, [0x00]>]>;
  def : Board<"Radeon R9 Fury", [ID<0x7300, [0xc8, 0xca, 0xcb]>]>;
  def : Board<"Radeon RX 460", [ID<0x67ef, [0xc1, 0xc5, 0xcf, 0xff]>]>;
  def : Board<"Radeon RX 470", [ID<0x67df, [0xc5, 0xcf, 0xd7, 0xe0, 0xff]>]>;
  def : Board<"Radeon RX 480", [ID<0x67df, [0xc4, 0xc7]>]>;
  def : Board<"Radeon RX 550", [ID<0x67ff, [0xff]>, ID<0x699f, [0xc7]>]>;
  def : Board<"Radeon RX 560", [ID<0x67ef, [0xe0, 0xe5, 0xe7]>, ID<0x67ff, [0xc1, 0xcf, 0xef]>]>;
  def : Board<"Radeon RX 560X", [ID<0x67ef, [0xe2]>]>;
  def : Board<"Radeon RX 570", [ID<0x67df, [0xc2, 0xc6, 0xef]>]>;
  def : Board<"Radeon RX 580", [ID<0x67df, [0xc1, 0xc3, 0xe7]>]>;
  def : Board<"Radeon RX 580 2048SP", [ID<0x6fdf, [0xef]>]>;
  def : Board<"Radeon RX 590", [ID<0x67df, [0xe1]>]>;
  def : Board<"Radeon RX 590 GME", [ID<0x6fdf, [0xe7]>]>;
  def : Board<"Radeon RX 640", [ID<0x6987, [0xc1]>]>;
  def : Board<"Radeon RX Vega M GH", [ID<0x694c, [0xc0]>]>;
  def : Board<"Radeon RX Vega M GL", [ID<0x694e, [0xc0]>]>;
}

let GPU = GFX810, GPUSource = DeviceInfo, IsIntegrated = true in {
  def : Chip<"Stoney", [0x98e4], [DeviceInfo]>;
}

let GPU = GFX900, GPUSource = Libhsakmt in {
  def : Chip<"Vega 10", [
    0x6860, 0x6861, 0x6862, 0x6863, 0x6864, 0x6867, 0x6868, 0x6869, 0x686a, 0x686b, 0x686c, 0x686d,
    0x686e, 0x687f
  ], [Libhsakmt]>;
  def : Board<"Radeon Instinct MI25", [ID<0x6860, [0x00, 0x01, 0x02]>]>;
  def : Board<"Radeon Instinct MI25 MxGPU", [ID<0x686c, [0x00, 0x01, 0x02, 0x06]>]>;
  def : Board<"Radeon Instinct MI25x2", [ID<0x6860, [0x04]>, ID<0x6864, [0x04]>]>;
  def : Board<"Radeon Instinct MI25x2 MxGPU", [ID<0x686c, [0x04]>]>;
  def : Board<"Radeon Pro SSG", [ID<0x6862, [0x00]>]>;
  def : Board<"Radeon Pro V320", [ID<0x6860, [0x07]>]>;
  def : Board<"Radeon Pro V340", [ID<0x6860, [0x03]>, ID<0x6864, [0x03, 0x05]>]>;
  def : Board<"Radeon Pro V340 MxGPU", [ID<0x686c, [0x03]>]>;
  def : Board<"Radeon Pro V340L MxGPU", [ID<0x686c, [0x05]>]>;
  def : Board<"Radeon Pro WX 8200", [ID<0x6868, [0x00]>]>;
  def : Board<"Radeon Pro WX 9100", [ID<0x6861, [0x00]>]>;
  def : Board<"Radeon Vega Frontier Edition", [ID<0x6863, [0x00]>]>;
  def : Board<"Radeon RX Vega 56", [ID<0x687f>], [PCIIDRepository]>;
  def : Board<"Radeon RX Vega 64", [ID<0x687f>], [PCIIDRepository]>;
}

let GPU = GFX902, GPUSource = Libhsakmt, IsIntegrated = true in {
  def : Chip<"Raven", [0x15d8, 0x15d9, 0x15dd], [Libhsakmt, PCIIDRepository, DeviceInfo]>;
}

let GPU = GFX904, GPUSource = Libhsakmt in {
  def : Chip<"Vega 12", [0x69a0, 0x69a1, 0x69a2, 0x69a3, 0x69af], [Libhsakmt]>;
}

let GPU = GFX906, GPUSource = Libhsakmt in {
  def : Chip<"Vega 20", [0x66a0, 0x66a1, 0x66a2, 0x66a3, 0x66a4, 0x66a7, 0x66af], [Libhsakmt]>;
  def : Board<"Instinct MI50", [ID<0x66a1, [0x02]>]>;
  def : Board<"Instinct MI60", [ID<0x66a1, [0x02]>]>;
  def : Board<"Radeon Pro VII", [ID<0x66a1, [0x06]>]>;
  def : Board<"Radeon VII", [ID<0x66af, [0xc1]>]>;
}

let GPU = GFX908, GPUSource = Libhsakmt in {
  def : Chip<"Arcturus", [0x7388, 0x738c, 0x738e, 0x7390], [Libhsakmt]>;
  def : Board<"Instinct MI100", [ID<0x738c, [0x01]>]>;
}

let GPU = GFX90A, GPUSource = Libhsakmt in {
  def : Chip<"Aldebaran", [0x7408, 0x740c, 0x740f, 0x7410], [Libhsakmt]>;
  def : Board<"Instinct MI210", [ID<0x740f, [0x02]>]>;
  def : Board<"Instinct MI250", [ID<0x740c, [0x01]>]>;
  def : Board<"Instinct MI250X", [ID<0x7408, [0x00]>, ID<0x740c, [0x01]>]>;
}

let GPU = GFX90C, GPUSource = Libhsakmt, IsIntegrated = true in {
  def : Chip<"Renoir", [0x15e7, 0x1636, 0x1638, 0x164c], [Libhsakmt, PCIIDRepository]>;
}

let GPU = GFX942, GPUSource = ROCmManual in {
  def : Board<"Instinct MI300A", [ID<0x74a0, [0x00]>]> { let IsIntegrated = true; }
  def : Board<"Instinct MI300X", [ID<0x74a1, [0x00]>]>;
  def : Board<"Instinct MI300X HF", [ID<0x74a9, [0x00]>, ID<0x74bd, [0x00]>]>;
  def : Board<"Instinct MI300X VF", [ID<0x74b5, [0x00]>]>;
  def : Board<"Instinct MI325X", [ID<0x74a5, [0x00]>]>;
  def : Board<"Instinct MI325X VF", [ID<0x74b9>], [PCIIDRepository]>;
}

let GPU = GFX942, GPUSource = KFDTopology in {
  def : Board<"Instinct MI308X", [ID<0x74a2, [0x00]>, ID<0x74b6, [0x00]>]>;
  def : Board<"Instinct MI308X HF", [ID<0x74a8, [0x00]>]>;
}

let GPU = GFX950, GPUSource = TheRock in {
  def : Board<"Instinct MI350X", [ID<0x75a0, [0xc0]>]>;
  def : Board<"Instinct MI350X VF", [ID<0x75b0, [0xc0]>]>;
  def : Board<"Instinct MI355X", [ID<0x75a1, [0x00]>, ID<0x75a3, [0xc0]>], [Libdrm, DeviceInfo]>;
  def : Board<"Instinct MI355X VF", [ID<0x75b3, [0xc0]>]>;
}

let GPU = GFX1010, GPUSource = Libhsakmt in {
  def : Chip<"Navi 10", [
    0x7310, 0x7312, 0x7318, 0x7319, 0x731a, 0x731b, 0x731e, 0x731f
  ], [Libhsakmt, PCIIDRepository]>;
  def : Board<"Radeon Pro W5700", [ID<0x7312, [0x00]>]>;
  def : Board<"Radeon RX 5600 OEM", [ID<0x731f, [0xcb]>]>;
  def : Board<"Radeon RX 5600 XT", [ID<0x731f, [0xca]>]>;
  def : Board<"Radeon RX 5600M", [ID<0x731f, [0xc2]>]>;
  def : Board<"Radeon RX 5700", [ID<0x731f, [0xc4]>]>;
  def : Board<"Radeon RX 5700 XT", [ID<0x731f, [0xc1, 0xc5]>]>;
  def : Board<"Radeon RX 5700 XT 50th Anniversary", [ID<0x731f, [0xc0]>]>;
  def : Board<"Radeon RX 5700B", [ID<0x731e, [0xc7]>]>;
  def : Board<"Radeon RX 5700M", [ID<0x731f, [0xc3]>]>;
  def : Board<"Radeon RX 5700XTB", [ID<0x731e, [0xc6]>]>;
  def : Board<"Radeon Pro W5700X", [ID<0x7310, [0x00]>], [DeviceInfo]>;
  def : Board<"Radeon Pro 5700 XT", [ID<0x7319, [0x40]>], [DeviceInfo]>;
  def : Board<"Radeon Pro 5700", [ID<0x731b>], [PCIIDRepository]>;
}

let GPU = GFX1011, GPUSource = Libhsakmt in {
  def : Chip<"Navi 12", [0x7360, 0x7362], [Libhsakmt]>;
  def : Board<"Radeon Pro 5600M", [ID<0x7360, [0x41]>]>;
  def : Board<"Radeon Pro V520", [ID<0x7360, [0xc3]>, ID<0x7362, [0xc3]>]>;
  def : Board<"Radeon Pro V540", [ID<0x7362, [0xc1]>]>;
}

let GPU = GFX1012, GPUSource = Libhsakmt in {
  def : Chip<"Navi 14", [
    0x7340, 0x7341, 0x7343, 0x7347, 0x734f
  ], [Libhsakmt, PCIIDRepository, DeviceInfo]>;
  def : Board<"Radeon Pro W5500", [ID<0x7341, [0x00]>]>;
  def : Board<"Radeon Pro W5500M", [ID<0x7347, [0x00]>]>;
  def : Board<"Radeon RX 5300", [ID<0x7340, [0xcf]>]>;
  def : Board<"Radeon RX 5300M", [ID<0x7340, [0xc3]>]>;
  def : Board<"Radeon RX 5500", [ID<0x7340, [0xc7]>]>;
  def : Board<"Radeon RX 5500 XT", [ID<0x7340, [0xc5]>]>;
  def : Board<"Radeon RX 5500M", [ID<0x7340, [0xc1]>]>;
  def : Board<"Radeon RX 5500XTB", [ID<0x7340, [0xc9]>]>;
  def : Board<"Radeon Pro W5500X", [ID<0x7340, [0x00]>], [DeviceInfo]>;
  def : Board<"Radeon Pro 5500 XT", [ID<0x7340, [0x41]>], [DeviceInfo]>;
  def : Board<"Radeon Pro 5300", [ID<0x7340, [0x47]>], [DeviceInfo]>;
  def : Board<"Radeon Pro W5300M", [ID<0x734f, [0x00]>], [DeviceInfo]>;
  def : Board<"Radeon Pro 5500M", [ID<0x7340>], [PCIIDRepository]>;
}

let GPU = GFX1013, GPUSource = Libhsakmt, IsIntegrated = true in {
  def : Chip<"Cyan Skillfish", [0x13f9, 0x13fa, 0x13fb, 0x13fc, 0x13fe, 0x143f], [Libhsakmt]>;
}

let GPU = GFX1030, GPUSource = Libhsakmt in {
  def : Chip<"Navi 21", [
    0x73a0, 0x73a1, 0x73a2, 0x73a3, 0x73a5, 0x73a8, 0x73a9, 0x73ab, 0x73ac, 0x73ad, 0x73ae, 0x73af,
    0x73bf
  ], [Libhsakmt, PCIIDRepository]>;
  def : Board<"Radeon Pro V620", [ID<0x73a1, [0x00]>]>;
  def : Board<"Radeon Pro V620 MxGPU", [ID<0x73ae, [0x00]>]>;
  def : Board<"Radeon Pro W6800", [ID<0x73a3, [0x00]>]>;
  def : Board<"Radeon RX 6800", [ID<0x73bf, [0xc3]>]>;
  def : Board<"Radeon RX 6800 XT", [ID<0x73bf, [0xc1]>]>;
  def : Board<"Radeon RX 6900 XT", [ID<0x73af, [0xc0]>, ID<0x73bf, [0xc0]>]>;
  def : Board<"Radeon RX 6950 XT", [ID<0x73a5, [0xc0]>]>;
  def : Board<"Radeon Pro W6900X", [ID<0x73a2>], [PCIIDRepository]>;
  def : Board<"Radeon Pro W6800X", [ID<0x73ab>], [PCIIDRepository]>;
  def : Board<"Radeon Pro W6800X Duo", [ID<0x73ab>], [PCIIDRepository]>;
}

let GPU = GFX1031, GPUSource = Libhsakmt in {
  def : Chip<"Navi 22", [
    0x73c0, 0x73c1, 0x73c3, 0x73ce, 0x73da, 0x73db, 0x73dc, 0x73dd, 0x73de, 0x73df
  ], [Libhsakmt, PCIIDRepository]>;
  def : Board<"Radeon RX 6700", [ID<0x73df, [0xdf, 0xff]>]>;
  def : Board<"Radeon RX 6700 XT", [ID<0x73df, [0xc1, 0xc5]>]>;
  def : Board<"Radeon RX 6700M", [ID<0x73df, [0xcf]>]>;
  def : Board<"Radeon RX 6750 GRE 12GB", [ID<0x73df, [0xd5, 0xe5]>]>;
  def : Board<"Radeon RX 6750 XT", [ID<0x73df, [0xc0]>]>;
  def : Board<"Radeon RX 6800M", [ID<0x73df, [0xc2, 0xc3]>]>;
  def : Board<"TDC-235", [ID<0x73df, [0xd7]>]>;
  def : Board<"Radeon V520 MxGPU", [ID<0x73ce, [0xff]>], [DeviceInfo]>;
  def : Board<"Radeon RX 6850M XT", [ID<0x73df>], [PCIIDRepository]>;
}

let GPU = GFX1032, GPUSource = Libhsakmt in {
  def : Chip<"Navi 23", [
    0x73e0, 0x73e1, 0x73e2, 0x73e3, 0x73e8, 0x73e9, 0x73ea, 0x73eb, 0x73ec, 0x73ed, 0x73ef, 0x73ff
  ], [Libhsakmt, PCIIDRepository]>;
  def : Board<"Radeon Pro W6600", [ID<0x73e3, [0x00]>]>;
  def : Board<"Radeon Pro W6600M", [ID<0x73e1, [0x00]>]>;
  def : Board<"Radeon RX 6600", [ID<0x73ff, [0xc7]>]>;
  def : Board<"Radeon RX 6600 LE", [ID<0x73ff, [0xcf]>]>;
  def : Board<"Radeon RX 6600 XT", [ID<0x73ff, [0xc1]>]>;
  def : Board<"Radeon RX 6600M", [
    ID<0x73e0, [0x00]>,
    ID<0x73ff, [0xc3, 0xef]>
  ], [Libdrm, DeviceInfo]>;
  def : Board<"Radeon RX 6600S", [ID<0x73ff, [0xcb]>]>;
  def : Board<"Radeon RX 6650 XT", [ID<0x73ef, [0xc1]>]>;
  def : Board<"Radeon RX 6650M", [ID<0x73ef, [0xc3]>]>;
  def : Board<"Radeon RX 6650M XT", [ID<0x73ef, [0xc4]>]>;
  def : Board<"Radeon RX 6700S", [ID<0x73ef, [0xc2]>]>;
  def : Board<"Radeon RX 6750 GRE 10GB", [ID<0x73ff, [0xdf]>]>;
  def : Board<"Radeon RX 6800S", [ID<0x73ef, [0xc0]>]>;
}

let GPU = GFX1033, GPUSource = Libhsakmt, IsIntegrated = true in {
  def : Chip<"Van Gogh", [0x163f], [Libhsakmt]>;
  def : Chip<"Sephiroth", [0x1435], [PCIIDRepository]> { let GPUSource = PCIIDRepository; }
  def : Board<"Custom GPU 0932", [ID<0x1435, [0xae]>]> { let GPUSource = PCIIDRepository; }
  def : Board<"Custom GPU 0405", [ID<0x163f, [0xae, 0xe1]>]>;
  def : Board<"Radeon Navi Graphics Custom Made for Magic Leap", [
    ID<0x163f, [0x00]>
  ], [DeviceInfo]>;
}

let GPU = GFX1034, GPUSource = Libhsakmt in {
  def : Chip<"Navi 24", [
    0x7420, 0x7421, 0x7422, 0x7423, 0x7424, 0x743f
  ], [Libhsakmt, PCIIDRepository]>;
  def : Board<"Radeon 6550S", [ID<0x743f, [0xcc]>]>;
  def : Board<"Radeon Pro W6300", [ID<0x7423, [0x01]>]>;
  def : Board<"Radeon Pro W6300M", [ID<0x7423, [0x00]>]>;
  def : Board<"Radeon Pro W6400", [ID<0x7422, [0x00]>]>;
  def : Board<"Radeon Pro W6500M", [ID<0x7421, [0x00]>]>;
  def : Board<"Radeon RX 6300", [ID<0x7424, [0x00]>]>;
  def : Board<"Radeon RX 6300M", [ID<0x743f, [0xcf]>]>;
  def : Board<"Radeon RX 6400", [ID<0x743f, [0xc7, 0xd7]>]>;
  def : Board<"Radeon RX 6450M", [ID<0x743f, [0xce]>]>;
  def : Board<"Radeon RX 6500", [ID<0x743f, [0xc3]>]>;
  def : Board<"Radeon RX 6500 XT", [ID<0x743f, [0xc1]>]>;
  def : Board<"Radeon RX 6500M", [ID<0x743f, [0xc3, 0xc8]>]>;
  def : Board<"Radeon RX 6550M", [ID<0x743f, [0xd3]>]>;
}

let GPU = GFX1035, GPUSource = Libhsakmt, IsIntegrated = true in {
  def : Chip<"Rembrandt", [0x164d, 0x1681], [Libhsakmt, PCIIDRepository]>;
  def : Board<"Radeon 660M", [ID<0x1681, [0x07, 0x0b, 0xc9]>]>;
  def : Board<"Radeon 680M", [ID<0x1681, [0x06, 0x0a, 0xc7, 0xc8]>]>;
}

let GPU = GFX1036, GPUSource = TheRock, IsIntegrated = true in {
  def : Chip<"Raphael", [0x164e], [PCIIDRepository]>;
  def : Board<"Radeon 610M", [
    ID<0x13c0, [0xd8, 0xd9, 0xda, 0xdb, 0xdc, 0xdd, 0xde, 0xdf]>,
    ID<0x1506, [0xc1, 0xc2, 0xc3, 0xc4]>,
    ID<0x164e, [0xd8, 0xd9, 0xda, 0xdb, 0xdc, 0xdd, 0xde]>
  ], [Libdrm, DeviceInfo, PCIIDRepository]>;
}

let GPU = GFX1036, GPUSource = DeviceInfo, IsIntegrated = true in {
  def : Chip<"Mendocino", [0x1506], [DeviceInfo, PCIIDRepository]>;
  def : Chip<"Granite Ridge", [0x13c0], [DeviceInfo, PCIIDRepository]>;
}

let GPU = GFX1100, GPUSource = ROCmManual in {
  def : Chip<"Navi 31", [0x7448, 0x7449, 0x744a, 0x744b, 0x744c, 0x745e], [PCIIDRepository]>;
  def : Board<"Radeon Pro W7800", [ID<0x745e, [0xcc]>]>;
  def : Board<"Radeon Pro W7800 48GB", [ID<0x7449, [0x00]>]>;
  def : Board<"Radeon Pro W7900", [ID<0x7448, [0x00]>]>;
  def : Board<"Radeon Pro W7900 Dual Slot", [ID<0x744a, [0x00]>]>;
  def : Board<"Radeon Pro W7900D", [ID<0x744b, [0x00]>]>;
  def : Board<"Radeon RX 7900 GRE", [ID<0x744c, [0xce]>]>;
  def : Board<"Radeon RX 7900 XT", [ID<0x744c, [0xcc]>]>;
  def : Board<"Radeon RX 7900 XTX", [ID<0x744c, [0xc8]>]>;
  def : Board<"Radeon RX 7900M", [ID<0x744c, [0xcf]>]>;
}

let GPU = GFX1101, GPUSource = ROCmManual in {
  def : Chip<"Navi 32", [
    0x73c4, 0x73c5, 0x73c8, 0x7460, 0x7461, 0x7470, 0x7478, 0x747e
  ], [PCIIDRepository, DeviceInfo]>;
  def : Board<"Radeon Pro V710", [ID<0x7460, [0x00]>]>;
  def : Board<"Radeon Pro V710 MxGPU", [ID<0x7461, [0x00]>]>;
  def : Board<"Radeon Pro W7700", [ID<0x7470, [0x00]>]>;
  def : Board<"Radeon RX 7700", [ID<0x747e, [0xdb]>]>;
  def : Board<"Radeon RX 7700 XT", [ID<0x747e, [0xff]>]>;
  def : Board<"Radeon RX 7800 XT", [ID<0x747e, [0xc8]>]>;
  def : Board<"Radeon RX 7800M", [ID<0x747e, [0xd8]>]>;
}

let GPU = GFX1102, GPUSource = ROCmManual in {
  def : Chip<"Navi 33", [
    0x73f0, 0x7480, 0x7481, 0x7483, 0x7487, 0x7489, 0x748b, 0x7499, 0x749f
  ], [PCIIDRepository]>;
  def : Board<"Radeon Pro W7400", [ID<0x7499, [0x00]>]>;
  def : Board<"Radeon Pro W7500", [ID<0x7489, [0x00]>]>;
  def : Board<"Radeon Pro W7600", [ID<0x7480, [0x00]>]>;
  def : Board<"Radeon RX 7300", [ID<0x7499, [0xc1]>]>;
  def : Board<"Radeon RX 7400", [ID<0x7499, [0xc0]>]>;
  def : Board<"Radeon RX 7600", [ID<0x7480, [0xcf]>, ID<0x7481, [0xc7]>], [Libdrm, DeviceInfo]>;
  def : Board<"Radeon RX 7600 XT", [ID<0x7480, [0xc0]>]>;
  def : Board<"Radeon RX 7600M", [ID<0x7483, [0xcf]>]>;
  def : Board<"Radeon RX 7600M XT", [ID<0x7480, [0xc7]>]>;
  def : Board<"Radeon RX 7600S", [ID<0x7480, [0xc3]>]>;
  def : Board<"Radeon RX 7650 GRE", [ID<0x7480, [0xc2]>]>;
  def : Board<"Radeon RX 7700S", [ID<0x7480, [0xc1]>]>;
  def : Board<"Radeon RX 7500", [ID<0x749f>], [PCIIDRepository]>;
}

let GPU = GFX1103, GPUSource = TheRock, IsIntegrated = true in {
  def : Chip<"Phoenix 1", [0x15bf], [PCIIDRepository]>;
  def : Chip<"Hawk Point 1", [0x1900], [PCIIDRepository]>;
  def : Board<"Radeon 740M", [
    ID<0x15bf, [0x07, 0x08, 0xc5, 0xca, 0xcc, 0xce, 0xd8, 0xde]>,
    ID<0x15c8, [0xc1, 0xc2, 0xc3, 0xc4, 0xc5, 0xc6, 0xc7, 0xc8, 0xd1, 0xd2, 0xd3, 0xd4, 0xd5, 0xd6,
    0xd7, 0xd8]>,
    ID<0x1901, [0xc1, 0xc2, 0xc3, 0xc6, 0xc7, 0xc8, 0xc9, 0xca, 0xd1, 0xd2, 0xd3, 0xd4, 0xd5, 0xd6,
    0xd7, 0xd8]>
  ], [Libdrm, DeviceInfo]>;
  def : Board<"Radeon 760M", [
    ID<0x15bf, [0x01, 0x03, 0x05, 0xc3, 0xc8, 0xcb, 0xcd, 0xd5, 0xd6, 0xdb, 0xdc, 0xdf, 0xf0]>,
    ID<0x1900, [0x02, 0x04, 0x07, 0xb7, 0xb8, 0xc1, 0xc3, 0xc6, 0xc8, 0xca, 0xcd, 0xcf, 0xd1, 0xd3,
    0xd6, 0xd8, 0xda, 0xdd, 0xdf]>
  ], [Libdrm, DeviceInfo]>;
  def : Board<"Radeon 780M", [
    ID<0x15bf, [0x00, 0x02, 0x06, 0xc1, 0xc2, 0xc4, 0xc6, 0xc7, 0xc9, 0xcf, 0xd0, 0xd1, 0xd2, 0xd3,
    0xd4, 0xd7, 0xd9, 0xda, 0xdd]>,
    ID<0x1900, [0x01, 0x03, 0x05, 0x06, 0xb0, 0xb1, 0xb2, 0xb3, 0xb4, 0xb5, 0xb6, 0xb9, 0xba, 0xbb,
    0xc0, 0xc2, 0xc4, 0xc5, 0xc7, 0xc9, 0xcb, 0xcc, 0xce, 0xd0, 0xd2, 0xd4, 0xd5, 0xd7, 0xd9, 0xdb,
    0xdc, 0xde, 0xf0, 0xf1, 0xf2]>
  ], [Libdrm, DeviceInfo]>;
}

let GPU = GFX1103, GPUSource = DeviceInfo, IsIntegrated = true in {
  def : Chip<"Phoenix 2", [0x15c8], [DeviceInfo, PCIIDRepository]>;
  def : Chip<"Hawk Point 2", [0x1901], [DeviceInfo, PCIIDRepository]>;
}

let GPU = GFX1150, GPUSource = TheRock, IsIntegrated = true in {
  def : Chip<"Strix Point", [0x150e], [PCIIDRepository]>;
  def : Board<"Radeon 880M", [ID<0x150e>], [PCIIDRepository]>;
  def : Board<"Radeon 890M", [
    ID<0x150e, [0xc1, 0xc4, 0xc5, 0xc6, 0xc7, 0xd1, 0xd2, 0xd3, 0xe1, 0xe3, 0xe4, 0xf1, 0xf3]>
  ], [Libdrm, DeviceInfo]>;
}

let GPU = GFX1151, GPUSource = TheRock, IsIntegrated = true in {
  def : Chip<"Strix Halo", [0x1586], [PCIIDRepository]>;
  def : Board<"Radeon 8040S", [ID<0x1586, [0xd5]>]>;
  def : Board<"Radeon 8050S", [ID<0x1586, [0xc2, 0xc4, 0xd2, 0xd4]>]>;
  def : Board<"Radeon 8060S", [ID<0x1586, [0xc1, 0xc3, 0xc6, 0xd1]>], [Libdrm, DeviceInfo]>;
}

let GPU = GFX1152, GPUSource = TheRock, IsIntegrated = true in {
  def : Chip<"Krackan 1", [0x1114], [PCIIDRepository]>;
  def Radeon840M : Board<"Radeon 840M", [
    ID<0x1114, [0xc3, 0xd3, 0xe5, 0xea, 0xee, 0xf3, 0xfa, 0xfd]>
  ], [Libdrm, DeviceInfo]>;
  def : Board<"Radeon 860M", [
    ID<0x1114, [0xc2, 0xd2, 0xe2, 0xe4, 0xe9, 0xed, 0xf2, 0xf9, 0xfc]>
  ], [Libdrm, DeviceInfo]>;
}

let GPU = GFX1153, GPUSource = DeviceInfo, IsIntegrated = true in {
  def : Chip<"Krackan 2", [0x1902], [DeviceInfo, PCIIDRepository]>;
  def : Board<"Radeon 840M on Krackan 2", [
    ID<0x1902, [0xc0, 0xc1, 0xc3, 0xc7, 0xc8, 0xca, 0xd1, 0xd3, 0xd7, 0xd8]>
  ], [DeviceInfo]> { let SoldAs = Radeon840M; }
  def : Board<"Radeon 820M", [ID<0x1902, [0xc2, 0xc6, 0xc9]>], [DeviceInfo]>;
}

let GPU = GFX1200, GPUSource = TheRock in {
  def : Chip<"Navi 44", [0x7590], [PCIIDRepository]>;
  def : Board<"Radeon RX 9060", [ID<0x7590, [0xc7]>]>;
  def : Board<"Radeon RX 9060 XT", [ID<0x7590, [0xc0]>]>;
  def : Board<"Radeon RX 9050", [ID<0x7590>], [PCIIDRepository]>;
}

let GPU = GFX1201, GPUSource = TheRock in {
  def : Chip<"Navi 48", [0x7550, 0x7551], [PCIIDRepository]>;
  def : Board<"Radeon AI PRO R9700", [ID<0x7551, [0xc0]>]>;
  def : Board<"Radeon RX 9070", [ID<0x7550, [0xc3]>]>;
  def : Board<"Radeon RX 9070 GRE", [ID<0x7550, [0xc2]>]>;
  def : Board<"Radeon RX 9070 XT", [ID<0x7550, [0xc0]>]>;
  def : Board<"Radeon AI PRO R9600D", [ID<0x7551, [0xc8]>], [DeviceInfo]>;
}

// Other names of chips and boards, and those of close relatives that share a row.
def : ProcessorAlias<"Spectre", "Kaveri">;
def : ProcessorAlias<"Spooky", "Kaveri">;
def : ProcessorAlias<"Raven Ridge", "Raven">;
def : ProcessorAlias<"Picasso", "Raven">;
def : ProcessorAlias<"Lucienne", "Renoir">;
def : ProcessorAlias<"Cezanne", "Renoir">;
def : ProcessorAlias<"Barcelo", "Renoir">;
def : ProcessorAlias<"Sienna Cichlid", "Navi 21">;
def : ProcessorAlias<"Navy Flounder", "Navi 22">;
def : ProcessorAlias<"Dimgrey Cavefish", "Navi 23">;
def : ProcessorAlias<"Beige Goby", "Navi 24">;
def : ProcessorAlias<"Yellow Carp", "Rembrandt">;
def : ProcessorAlias<"Phoenix", "Phoenix 1">;
def : ProcessorAlias<"Hawk Point", "Hawk Point 1">;
def : ProcessorAlias<"Krackan", "Krackan 1">;
def : ProcessorAlias<"Kabini", "Kalindi">;
def : ProcessorAlias<"Ellesmere", "Polaris 10">;
def : ProcessorAlias<"Baffin", "Polaris 11">;
def : ProcessorAlias<"Bristol Ridge", "Carrizo">;
def : ProcessorAlias<"Strix", "Strix Point">;
def : ProcessorAlias<"Radeon RX Vega", "Vega 10">;
def : ProcessorAlias<"Radeon Pro V520 MxGPU", "Radeon Pro V520">;
