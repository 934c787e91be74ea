// Each «a¦b» is a choice. The property test draws one text, and then edits some choices.
include "tblgo/Tables.td"

class Errno<int number, string text> {
  «int¦bits<8>» Number = number;
  string Text = text;
  string SeeAlso = ?;
  int Rank = «!sub(100, number)¦number»;
  «¦list<int> More = [];»
  «¦string Name = !tolower(NAME);»
}
def EPERM : Errno<«1¦2¦200», "«not permitted¦forbidden»"> { «¦let SeeAlso = "EACCES";» }
def «EACCES¦EDENIED» : Errno<«13¦4», "permission denied">;
«¦def EIO : Errno<8, "input/output error">;»
def ErrnoInfo : TableOf<"Errno"> {
  «let ValueField = "Number";¦¦let ValueField = "Rank";»
  «¦let Flags = true;»
  «¦let SQL = true;»
  «¦let Prefix = "Sys";»
  «¦let GoPackage = "example.com/errno";¦let GoPackage = "example.com/sys";»
}
«¦def : TableColumn<ErrnoInfo, "SeeAlso"> { let TypeOf = "ErrnoInfo"; }»
«¦def : TableColumn<ErrnoInfo, "Number"> { let GoType = "uint16"; }¦def : TableColumn<ErrnoInfo, "Number"> { let GoType = "int16"; }»
def «Find¦Seek» : TableLookup<ErrnoInfo, [«"Text"¦"Name"¦"Text", "Rank"¦"Text", "Number"»]> {
  «¦let IgnoreCase = true;»
  «¦let Many = true;»
  «¦let Floor = true;»
}
