// Every kind of value, and every way that a def gets its locations.
class Base<int n> { int Id = n; }
class Extra { bit Flag = 1; }
class Unused;
def op;

def Values : Base<-7>, Extra {
  bits<4> Known = 0b1001;
  bits<2> Reg;
  bit Single;
  field bits<4> Encoding = {Reg, Single, ?};
  field int Open = !add(Id, Single);
  string Quoted = "has(\"x\")\t\\ é\n";
  code Code = [{ two  spaces }];
  list<list<int>> Lists = [[1, 20], []];
  dag Dag = (op:$top Base<1>:$a, "s", $b, (op 0b10));
  Base Nothing = ?;
}

multiclass Inner<list<int> steps, bit more> {
  def _plain;
  foreach i = [1] in def _fixed#i;
  foreach i = steps in def _passed#i;
  if more then def _more;
}

multiclass Outer<bit more> : Inner<[2], 1> {
  defm _nested : Inner<[3], more>;
}

defm A : Outer<1>;
foreach i = [4] in defm B : Inner<[i], !eq(i, 4)>;
def "quoted name";
