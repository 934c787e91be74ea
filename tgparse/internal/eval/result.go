package eval

import "slices"

// A result is an evaluated record.
//
// An instruction has hundreds of fields, and differs in few of them from the one before. So the
// values lie in blocks, and a block that the last such record also has is not kept a second time.
type result struct {
	blocks   []*block // the values, in the order of the fields
	rest     []Value  // those after the last whole block
	problems []problem
}

const blockSize = 8

type block [blockSize]Value

// failedResult returns the result of a record that has no values.
func failedResult(fields int) *result {
	return &result{blocks: slices.Repeat([]*block{{}}, fields/blockSize), rest: make([]Value, fields%blockSize)}
}

func (res *result) count() int { return len(res.blocks)*blockSize + len(res.rest) }

// at returns the value of the field with the given ordinal.
func (res *result) at(ordinal int32) Value {
	if b := int(ordinal) / blockSize; b < len(res.blocks) {
		return res.blocks[b][ordinal%blockSize]
	}
	return res.rest[ordinal%blockSize]
}

// appendTo appends all the values.
func (res *result) appendTo(values []Value) []Value {
	values = slices.Grow(values, res.count())
	for _, b := range res.blocks {
		values = append(values, b[:]...)
	}
	return append(values, res.rest...)
}

// keepResult returns the evaluated record in memory that lasts.
func (m *machine) keepResult() *result {
	res := m.results.New(result{problems: slices.Clone(m.problems[m.firstProblem:])})
	values := m.gather()
	if n := len(values) / blockSize; n > 0 {
		res.blocks = m.keepBlocks(values[:n*blockSize])
	}
	res.rest = m.KeepAll(values[len(res.blocks)*blockSize:])
	return res
}

func (m *machine) keepBlocks(values []Value) []*block {
	fields := m.record.shape.fields.fieldTable
	blocks, earlier := m.blocks.Make(len(values)/blockSize), m.lastBlocks[fields]
	m.Charge(8 * len(blocks))
	for i := range blocks {
		b := (*block)(values[i*blockSize:])
		if i < len(earlier) && *b == *earlier[i] {
			blocks[i] = earlier[i]
		} else {
			blocks[i] = (*block)(m.KeepAll(b[:]))
		}
	}
	m.lastBlocks[fields] = blocks
	return blocks
}
