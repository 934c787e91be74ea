// Some of Linux's system calls on amd64, with the errors of another package.

include "tblgo/Tables.td"
include "../errno/errno.td"

// Mode is a kind of access to a file, as the call access takes it.
class Mode<string name, bits<3> mask> {
  string Name = name;
  bits<3> Mask = mask;
}

def MayExecute : Mode<"x", 0b001>;
def MayWrite : Mode<"w", 0b010>;
def MayRead : Mode<"r", 0b100>;

def ModeInfo : TableOf<"Mode"> {
  let ValueField = "Mask";
  let Flags = true;
}

// Call is a system call.
class Call<int number, list<Errno> errors> {
  string Name = !tolower(NAME);
  int Number = number;
  // Errors returns some of the errors that the call can give.
  list<Errno> Errors = errors;
}

class FileCall<int number, list<Errno> errors>
    : Call<number, [EBADF, EINTR, EIO] # errors>;

class PathCall<int number, list<Errno> errors>
    : Call<number, [EACCES, ELOOP, ENAMETOOLONG, ENOENT, ENOTDIR] # errors>;

def Read : FileCall<0, [EAGAIN, EISDIR]>;
def Write : FileCall<1, [EAGAIN, EFBIG, ENOSPC, EPIPE]>;
def Open : PathCall<2, [EEXIST, EISDIR, EMFILE, ENFILE, EROFS]>;
def Close : FileCall<3, [ENOSPC]>;
def Rename : PathCall<82, [EBUSY, ENOTEMPTY, EROFS, EXDEV]>;
def Mkdir : PathCall<83, [EEXIST, ENOSPC, EROFS]>;
def Rmdir : PathCall<84, [EBUSY, ENOTEMPTY, EROFS]>;

def CallInfo : TableOf<"Call"> { let ValueField = "Number"; }

def FailingWith : TableLookup<CallInfo, ["Errors"]> { let Many = true; }
