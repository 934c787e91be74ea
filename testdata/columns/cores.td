class Vendor;
def Intel : Vendor;
def AMD : Vendor;

class Cache<int kib, int ways> {
  int KiB = kib;
  int Ways = ways;
}
def Small : Cache<32, 8>;
def Large : Cache<!mul(Small.KiB, 32), 8>;

class Core<string name, Vendor designer> {
  string Name = name;
  Vendor Designer = designer;
  // The caches, from the nearest outward.
  list<Cache> Caches = [Small];
  int Year;
}
def Zen4 : Core<"zen4", AMD> {
  let Year = 2022;
  let Caches = [Small, Large];
}
let Year = 2021 in
  def Gracemont : Core<"gracemont", Intel>;

class Chip<string name, Core core> {
  string Name = name;
  Core Big = core;
}
def Genoa : Chip<"genoa", Zen4>;
