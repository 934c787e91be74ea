// Some of Linux's error numbers. In Go written by hand, they would be a block
// of constants, an array of texts, a map for each look-up, and their methods.

include "tblgo/Tables.td"

// Errno is an error number of Linux.
class Errno<int number, string text> {
  int Number = number;
  // Error returns the text that the C library has for the number.
  string Text = text;
  // Temporary reports whether the call may succeed if it is made again.
  bit Temporary = false;
  // SeeAlso returns an error that is easily taken for this one.
  string SeeAlso = ?;
}

def EPERM : Errno<1, "operation not permitted"> {
  let SeeAlso = "EACCES";
}
def ENOENT : Errno<2, "no such file or directory">;
def ESRCH : Errno<3, "no such process">;
def EINTR : Errno<4, "interrupted system call"> {
  let Temporary = true;
}
def EIO : Errno<5, "input/output error">;
def ENXIO : Errno<6, "no such device or address">;
def E2BIG : Errno<7, "argument list too long">;
def ENOEXEC : Errno<8, "exec format error">;
def EBADF : Errno<9, "bad file descriptor">;
def ECHILD : Errno<10, "no child processes">;
def EAGAIN : Errno<11, "resource temporarily unavailable"> {
  let Temporary = true;
}
def ENOMEM : Errno<12, "cannot allocate memory">;
def EACCES : Errno<13, "permission denied"> {
  let SeeAlso = "EPERM";
}
def EFAULT : Errno<14, "bad address">;
def ENOTBLK : Errno<15, "block device required">;
def EBUSY : Errno<16, "device or resource busy">;
def EEXIST : Errno<17, "file exists">;
def EXDEV : Errno<18, "invalid cross-device link">;
def ENODEV : Errno<19, "no such device">;
def ENOTDIR : Errno<20, "not a directory">;
def EISDIR : Errno<21, "is a directory">;
def EINVAL : Errno<22, "invalid argument">;
def ENFILE : Errno<23, "too many open files in system"> {
  let Temporary = true;
  let SeeAlso = "EMFILE";
}
def EMFILE : Errno<24, "too many open files"> {
  let Temporary = true;
  let SeeAlso = "ENFILE";
}
def ENOTTY : Errno<25, "inappropriate ioctl for device">;
def ETXTBSY : Errno<26, "text file busy">;
def EFBIG : Errno<27, "file too large">;
def ENOSPC : Errno<28, "no space left on device"> {
  let SeeAlso = "EDQUOT";
}
def ESPIPE : Errno<29, "illegal seek">;
def EROFS : Errno<30, "read-only file system">;
def EMLINK : Errno<31, "too many links">;
def EPIPE : Errno<32, "broken pipe">;
def EDOM : Errno<33, "numerical argument out of domain">;
def ERANGE : Errno<34, "numerical result out of range">;
def EDEADLK : Errno<35, "resource deadlock avoided">;
def ENAMETOOLONG : Errno<36, "file name too long">;
def ENOLCK : Errno<37, "no locks available">;
def ENOSYS : Errno<38, "function not implemented">;
def ENOTEMPTY : Errno<39, "directory not empty">;
def ELOOP : Errno<40, "too many levels of symbolic links">;
def ETIMEDOUT : Errno<110, "connection timed out"> {
  let Temporary = true;
}
def EDQUOT : Errno<122, "disk quota exceeded"> {
  let SeeAlso = "ENOSPC";
}

def ErrnoInfo : TableOf<"Errno"> {
  let ValueField = "Number";
  let SQL = true;
  let GoPackage = "github.com/tblgo/tblgo/examples/linux/errno";
}

// With this method, an Errno is an error.
def : TableColumn<ErrnoInfo, "Text"> { let GoName = "Error"; }

// A def can hold only earlier defs, so rows that point at each other use names.
def : TableColumn<ErrnoInfo, "SeeAlso"> { let TypeOf = "ErrnoInfo"; }

def ByText : TableLookup<ErrnoInfo, ["Text"]> { let IgnoreCase = true; }
