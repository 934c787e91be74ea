// Package eval turns TableGen statements into records.
//
// llvm-tblgen copies a class's expressions into each record, and substitutes into the
// copies. That is where its time goes. Here an expression is compiled once and never
// changed, and a record is computed from the shared expressions when it is needed.
//
// # What is compiled
//
// The parser runs ahead on its own goroutine, and hands over statements in batches. Each
// top-level statement is compiled (compile*.go): its names are resolved, its types are
// inferred, and its constant parts are folded. Then its syntax tree is given back.
//
//   - A value becomes an expr (expr.go). An operator is one entry in operators.go.
//   - A class or def becomes a shape and a recipe. The shape says which slots it has: one
//     for each parameter, field and variable, with a block for each parent (shape.go). The
//     recipe fills each parent's block, and then has steps that each set one slot (slots.go).
//   - A multiclass, a foreach or an if becomes a list of statements to run.
//
// The statement runs at once, since the next one may use its defs (expand*.go). Running
// makes only a shell for each def: a name, a shape, and a frame that leads to the arguments
// of each multiclass and the variable of each loop around it (frame.go).
//
// # When a value is evaluated
//
// Names of defs, conditions of if, and lists of foreach are evaluated as their statement runs.
// All else waits for the check, which follows the last statement (check.go).
//
// To evaluate a record, a machine follows its recipe on an array of slots. A parent's block is
// copied from the template of its class, which is made on first use. Each slot then holds a
// constant or a thunk: a shared expr, with the offset of its class's block. Reading a slot forces
// its thunk, so a value that a let overrides is never computed (record.go, machine.go).
//
// The slots are scratch memory, which the next record uses again (package value). A def's values
// are kept only if another record reads them (result.go). A caller who wants a field has it computed
// again (read.go). Class<...> makes an instance, once for each spelling of its arguments (instance.go).
//
// TableGen runs from top to bottom, however late we evaluate. So each evaluation has a horizon,
// which hides the defs that come after its own. Errors are values too: a Failed one has been
// reported, and whatever needs it fails in silence.
//
// A caller may hand over the function that does its reading, in [Options.Use]. The check then takes
// only the user's own defs, those with an assert or a dump, and those that the function reads
// (demand.go). It takes the rest too if the function asks what depends on them all, such as the
// number of an instance.
//
// # Why a load may start again
//
// Few results depend on the order of evaluation. A load assumes that none does, watches for the
// exceptions, and on meeting one starts again in a slower mode. So the common case is fast, and
// no result depends on the number of cores. No LLVM target starts again.
//
//	mode        evaluates                      is given up when
//	onDemand    the defs that are needed       one of them has anything to report, or as below
//	inParallel  all defs, on all cores         an instance's number is used as text; an instance
//	                                           looks for a later def; or a limit is passed
//	inSequence  all defs, in order             !instances asks for a class that has instances
//	atOnce      each def as soon as it is made
//
// Fewer than parallelFrom defs are checked in order in any mode. Go cannot recover from a stack
// overflow or a failed allocation, so depth, work and memory are counted, and passing a limit
// ends the load with an error (limits.go).
package eval
