package main

import (
	"encoding/binary"
	"fmt"
)

// memorySize is the bytes of memory. Addresses wrap around.
const memorySize = 1 << 20

// A machine is a processor and its memory.
type machine struct {
	x     [32]uint32
	steps int // the instructions that it has run
	// memory has room for a word at the last address.
	memory [memorySize + 3]byte
}

// newMachine returns one that has a program at address 0.
func newMachine(code []byte) *machine {
	m := &machine{}
	copy(m.memory[:], code)
	return m
}

// at returns the word of memory that begins at an address.
func (m *machine) at(address uint32) []byte {
	start := int(address % memorySize)
	return m.memory[start : start+4]
}

// run runs the program from address 0 until it calls the environment.
func (m *machine) run() error {
	x := &m.x
	for pc := uint32(0); ; {
		inst, ok := Decode(m.at(pc))
		if !ok {
			return noInstruction(pc)
		}
		m.steps++
		next, isTaken := pc+instSize, false
		switch inst.Op {
		case OpLUI:
			x[inst.Rd()] = inst.Uimm() << 12
		case OpAUIPC:
			x[inst.Rd()] = pc + inst.Uimm()<<12
		case OpJAL:
			x[inst.Rd()], isTaken = next, true
		case OpJALR:
			x[inst.Rd()], next = next, (x[inst.Rs1()]+uint32(inst.Imm()))&^1

		case OpBEQ:
			isTaken = x[inst.Rs1()] == x[inst.Rs2()]
		case OpBNE:
			isTaken = x[inst.Rs1()] != x[inst.Rs2()]
		case OpBLT:
			isTaken = int32(x[inst.Rs1()]) < int32(x[inst.Rs2()])
		case OpBGE:
			isTaken = int32(x[inst.Rs1()]) >= int32(x[inst.Rs2()])
		case OpBLTU:
			isTaken = x[inst.Rs1()] < x[inst.Rs2()]
		case OpBGEU:
			isTaken = x[inst.Rs1()] >= x[inst.Rs2()]

		case OpLB:
			x[inst.Rd()] = uint32(int8(m.at(x[inst.Rs1()] + uint32(inst.Imm()))[0]))
		case OpLH:
			x[inst.Rd()] = uint32(int16(binary.LittleEndian.Uint16(m.at(x[inst.Rs1()] + uint32(inst.Imm())))))
		case OpLW:
			x[inst.Rd()] = binary.LittleEndian.Uint32(m.at(x[inst.Rs1()] + uint32(inst.Imm())))
		case OpLBU:
			x[inst.Rd()] = uint32(m.at(x[inst.Rs1()] + uint32(inst.Imm()))[0])
		case OpLHU:
			x[inst.Rd()] = uint32(binary.LittleEndian.Uint16(m.at(x[inst.Rs1()] + uint32(inst.Imm()))))
		case OpSB:
			m.at(x[inst.Rs1()] + uint32(inst.Imm()))[0] = byte(x[inst.Rs2()])
		case OpSH:
			binary.LittleEndian.PutUint16(m.at(x[inst.Rs1()]+uint32(inst.Imm())), uint16(x[inst.Rs2()]))
		case OpSW:
			binary.LittleEndian.PutUint32(m.at(x[inst.Rs1()]+uint32(inst.Imm())), x[inst.Rs2()])

		case OpADDI:
			x[inst.Rd()] = x[inst.Rs1()] + uint32(inst.Imm())
		case OpSLTI:
			x[inst.Rd()] = oneIf(int32(x[inst.Rs1()]) < inst.Imm())
		case OpSLTIU:
			x[inst.Rd()] = oneIf(x[inst.Rs1()] < uint32(inst.Imm()))
		case OpXORI:
			x[inst.Rd()] = x[inst.Rs1()] ^ uint32(inst.Imm())
		case OpORI:
			x[inst.Rd()] = x[inst.Rs1()] | uint32(inst.Imm())
		case OpANDI:
			x[inst.Rd()] = x[inst.Rs1()] & uint32(inst.Imm())
		case OpSLLI:
			x[inst.Rd()] = x[inst.Rs1()] << inst.Shamt()
		case OpSRLI:
			x[inst.Rd()] = x[inst.Rs1()] >> inst.Shamt()
		case OpSRAI:
			x[inst.Rd()] = uint32(int32(x[inst.Rs1()]) >> inst.Shamt())

		case OpADD:
			x[inst.Rd()] = x[inst.Rs1()] + x[inst.Rs2()]
		case OpSUB:
			x[inst.Rd()] = x[inst.Rs1()] - x[inst.Rs2()]
		case OpSLL:
			x[inst.Rd()] = x[inst.Rs1()] << (x[inst.Rs2()] % 32)
		case OpSLT:
			x[inst.Rd()] = oneIf(int32(x[inst.Rs1()]) < int32(x[inst.Rs2()]))
		case OpSLTU:
			x[inst.Rd()] = oneIf(x[inst.Rs1()] < x[inst.Rs2()])
		case OpXOR:
			x[inst.Rd()] = x[inst.Rs1()] ^ x[inst.Rs2()]
		case OpSRL:
			x[inst.Rd()] = x[inst.Rs1()] >> (x[inst.Rs2()] % 32)
		case OpSRA:
			x[inst.Rd()] = uint32(int32(x[inst.Rs1()]) >> (x[inst.Rs2()] % 32))
		case OpOR:
			x[inst.Rd()] = x[inst.Rs1()] | x[inst.Rs2()]
		case OpAND:
			x[inst.Rd()] = x[inst.Rs1()] & x[inst.Rs2()]

		case OpECALL, OpEBREAK:
			return nil
		}
		if isTaken {
			next = pc + uint32(inst.Imm())
		}
		x[X0], pc = 0, next
	}
}

func noInstruction(pc uint32) error { return fmt.Errorf("there is no instruction at %#x", pc) }

func oneIf(holds bool) uint32 {
	if holds {
		return 1
	}
	return 0
}
