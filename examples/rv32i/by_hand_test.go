package main

import "encoding/binary"

// runByHand is run with a decoder written by hand from the RISC-V manual. The tests hold run against it, and so does
// the benchmark. It refuses the same words.
func (m *machine) runByHand() error {
	x := &m.x
	for pc := uint32(0); ; {
		word := binary.LittleEndian.Uint32(m.at(pc))
		rd, funct3, rs1, rs2 := word>>7&31, word>>12&7, word>>15&31, word>>20&31
		imm := uint32(int32(word) >> 20)
		m.steps++
		next := pc + instSize
		switch word & 0x7f {
		case 0x37:
			x[rd] = word &^ 0xfff
		case 0x17:
			x[rd] = pc + word&^0xfff
		case 0x6f:
			x[rd], next = next, pc+(imm&^0xfffff|word&0xff000|word>>9&0x800|imm&0x7fe)
		case 0x67:
			if funct3 != 0 {
				return noInstruction(pc)
			}
			x[rd], next = next, (x[rs1]+imm)&^1
		case 0x63:
			var isTaken bool
			switch funct3 {
			case 0:
				isTaken = x[rs1] == x[rs2]
			case 1:
				isTaken = x[rs1] != x[rs2]
			case 4:
				isTaken = int32(x[rs1]) < int32(x[rs2])
			case 5:
				isTaken = int32(x[rs1]) >= int32(x[rs2])
			case 6:
				isTaken = x[rs1] < x[rs2]
			case 7:
				isTaken = x[rs1] >= x[rs2]
			default:
				return noInstruction(pc)
			}
			if isTaken {
				next = pc + (imm&^0x81f | word<<4&0x800 | rd&30)
			}
		case 0x03:
			switch at := m.at(x[rs1] + imm); funct3 {
			case 0:
				x[rd] = uint32(int8(at[0]))
			case 1:
				x[rd] = uint32(int16(binary.LittleEndian.Uint16(at)))
			case 2:
				x[rd] = binary.LittleEndian.Uint32(at)
			case 4:
				x[rd] = uint32(at[0])
			case 5:
				x[rd] = uint32(binary.LittleEndian.Uint16(at))
			default:
				return noInstruction(pc)
			}
		case 0x23:
			switch at := m.at(x[rs1] + (imm&^31 | rd)); funct3 {
			case 0:
				at[0] = byte(x[rs2])
			case 1:
				binary.LittleEndian.PutUint16(at, uint16(x[rs2]))
			case 2:
				binary.LittleEndian.PutUint32(at, x[rs2])
			default:
				return noInstruction(pc)
			}
		case 0x13:
			switch funct3 {
			case 0:
				x[rd] = x[rs1] + imm
			case 2:
				x[rd] = oneIf(int32(x[rs1]) < int32(imm))
			case 3:
				x[rd] = oneIf(x[rs1] < imm)
			case 4:
				x[rd] = x[rs1] ^ imm
			case 6:
				x[rd] = x[rs1] | imm
			case 7:
				x[rd] = x[rs1] & imm
			default:
				switch word>>25<<3 | funct3 {
				case 1:
					x[rd] = x[rs1] << rs2
				case 5:
					x[rd] = x[rs1] >> rs2
				case 0x105:
					x[rd] = uint32(int32(x[rs1]) >> rs2)
				default:
					return noInstruction(pc)
				}
			}
		case 0x33:
			switch word>>25<<3 | funct3 {
			case 0:
				x[rd] = x[rs1] + x[rs2]
			case 0x100:
				x[rd] = x[rs1] - x[rs2]
			case 1:
				x[rd] = x[rs1] << (x[rs2] % 32)
			case 2:
				x[rd] = oneIf(int32(x[rs1]) < int32(x[rs2]))
			case 3:
				x[rd] = oneIf(x[rs1] < x[rs2])
			case 4:
				x[rd] = x[rs1] ^ x[rs2]
			case 5:
				x[rd] = x[rs1] >> (x[rs2] % 32)
			case 0x105:
				x[rd] = uint32(int32(x[rs1]) >> (x[rs2] % 32))
			case 6:
				x[rd] = x[rs1] | x[rs2]
			case 7:
				x[rd] = x[rs1] & x[rs2]
			default:
				return noInstruction(pc)
			}
		default:
			if word&^(1<<20) == 0x73 {
				return nil
			}
			return noInstruction(pc)
		}
		x[0], pc = 0, next
	}
}
