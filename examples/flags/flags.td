class Flag<string spelling, int default> {
  string Spelling = spelling;
  int Default = default;
  Flag Limit = ?;
}

// most connections to hold open
def MaxConns : Flag<"max-conns", 100>;

// connections to keep while idle
def IdleConns : Flag<"idle-conns", 4> { let Limit = MaxConns; }
