// Package targetparser answers questions about AMD GPUs: their names, features
// and resources, and which code runs on which of them.
//
// A [Kind] is one processor, and has a method for each fact. A [TargetID] adds
// the xnack and sramecc modes, and a [Target] adds a triple. An [ISA] is a
// version of the instruction set, which also exists for GPUs that are newer
// than the table. [Identify] reads any spelling of these.
//
// The table is generated from the files in defs/. Queries that return a number,
// a bool or a Kind allocate nothing. The package imports only the standard library.
package targetparser

//go:generate go run ../cmd/tblgo gen -o amdgpu_gen.go ../defs/amdgpu.td
