package eval

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tblgo/tblgo/tgparse/internal/slab"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// An instance is the record that Class<arguments> stands for. There is one for
// each spelling of the arguments, and it is evaluated before any other record sees it.
type instance struct {
	Record
	instanceKey
	body     *body
	newest   int32 // see horizon
	firstUse atomic.Pointer[expr]
	next     *instance // with the same hash
}

type instanceKey struct {
	class    *Class
	spelling int32
	hash     uint64
	args     []Value // Failed where the default is used
}

type instanceTable struct {
	count  atomic.Int32
	shards [32]struct {
		sync.Mutex
		byHash map[uint64]*instance
	}
}

// intern returns the instance with that key. If there is none it adds and returns made, which may be nil.
func (t *instanceTable) intern(key instanceKey, made *instance) *instance {
	shard := &t.shards[key.hash>>59]
	shard.Lock()
	defer shard.Unlock()
	first := shard.byHash[key.hash]
	for inst := first; inst != nil; inst = inst.next {
		if inst.matches(key.class, key.spelling, key.args) {
			return inst
		}
	}
	if made == nil {
		return nil
	}
	if shard.byHash == nil {
		shard.byHash = map[uint64]*instance{}
	}
	made.next, shard.byHash[key.hash] = first, made
	return made
}

func (inst *instance) matches(class *Class, spelling int32, args []Value) bool {
	return inst.class == class && inst.spelling == spelling && value.IdenticalAll(inst.args, args)
}

// instantiate evaluates Class<arguments>. The class is e's type, there is one
// operand for each parameter, and e.number tells spellings apart.
func instantiate(m *machine, e *expr, at env) Value {
	operands := e.args()
	class, mark := e.typ.Classes[0], len(m.stack)
	hash, open := value.Mix(uint64(e.typ.id), uint64(e.number())), false
	for i := range operands {
		var v Value
		if a := &operands[i]; a.kind != defaultExpr {
			v = m.eval(a, at)
			if v.Failed() {
				m.stack = m.stack[:mark]
				return v
			}
			if !v.Complete() {
				v = m.Detached(v)
				open = open || v.Open()
			}
			m.Spend(int(v.Weight()) - 1)
		}
		m.stack, hash = append(m.stack, v), value.Hash(hash, v)
	}
	var v Value
	if args := m.stack[mark:]; open {
		v = m.stuck(e, slices.DeleteFunc(args, Value.Failed)...)
	} else {
		v = recordValue(&m.instanceOf(e, class, hash, args).Record)
	}
	m.stack = m.stack[:mark]
	return v
}

const recentInstances = 1 << 11

func (m *machine) instanceOf(e *expr, class *Class, hash uint64, args []Value) *instance {
	if m.recent == nil {
		m.recent = slab.Table[*instance](recentInstances)
	}
	recent := &m.recent[hash%recentInstances]
	inst := *recent
	if inst == nil || inst.hash != hash || !inst.matches(class, e.number(), args) {
		inst = m.findOrMake(e, class, hash, args)
		*recent = inst
	}
	if inst.newest > m.now {
		m.needOrder()
	}
	m.newest = max(m.newest, inst.newest)
	// Keep the use that stands first in the source, so that it does not matter which core came first.
	for use := inst.firstUse.Load(); m.order == anyOrder && e.pos.start < use.pos.start; use = inst.firstUse.Load() {
		inst.firstUse.CompareAndSwap(use, e)
	}
	if problems := inst.result.Load().problems; len(problems) > 0 {
		m.adopt(problems, e.pos, &inst.Record)
	}
	return inst
}

func (m *machine) findOrMake(e *expr, class *Class, hash uint64, args []Value) *instance {
	table := &m.p.instances
	if inst := table.intern(instanceKey{class, e.number(), hash, args}, nil); inst != nil {
		return inst
	}
	if table.count.Add(1) > maxRecords {
		m.exceed(e.pos, "this makes more class instances", maxRecords)
	}
	const overhead = 300 // the instance, its result and its entry in the table
	m.Charge(overhead)
	inst := &m.made.Make(1)[0]
	inst.instanceKey, inst.body = instanceKey{class, e.number(), hash, m.KeepAll(args)}, class.body
	inst.shape, inst.inst, inst.index = class.instanceShape, inst, m.now
	inst.madeUp = true
	inst.firstUse.Store(e)
	if !m.p.expanded { // e may be a constant that is being folded, which does not last
		inst.firstUse.Store(m.uses.New(expr{pos: e.pos}.withArgs(m.uses.Clone(e.args()))))
	}
	if m.order == inOrder {
		m.p.giveNumber(&inst.Record)
	}
	outer, reads := m.horizon, m.fieldReads
	m.newest, m.missed = 0, false
	m.waiting = append(m.waiting, awaited{&inst.Record, e.pos})
	m.evaluate(&inst.Record, func() { inst.result.Store(m.keepResult()) })
	if m.missed {
		m.needOrder() // it looked for a later def, so its values depend on which record needed it first
	}
	inst.newest = m.newest
	m.waiting, m.horizon, m.fieldReads = m.waiting[:len(m.waiting)-1], outer, reads
	if m.order == inOrder {
		m.p.Instances.add(&inst.Record)
	}
	return table.intern(inst.instanceKey, inst)
}

func (inst *instance) setUp(m *machine) {
	m.Spend(len(m.slots) / 16)
	copy(m.slots, *inst.body.template.Load())
	for i, v := range inst.args {
		if !v.Failed() {
			m.slots[i] = value.Holding(v)
		}
	}
}

// numberInstances names the instances that the parallel check made, in an order that is the same on every run.
func (p *Program) numberInstances() {
	type unnamed struct { // the keys are at hand, since sorting reads each many times
		use  int32
		hash uint64
		inst *instance
	}
	fresh := make([]unnamed, 0, int(p.instances.count.Load())-p.Instances.Len())
	for i := range p.instances.shards {
		for _, inst := range p.instances.shards[i].byHash {
			for ; inst != nil; inst = inst.next {
				if inst.name == "" {
					fresh = append(fresh, unnamed{inst.firstUse.Load().pos.start, inst.hash, inst})
				}
			}
		}
	}
	slices.SortFunc(fresh, func(a, b unnamed) int {
		return cmp.Or(cmp.Compare(a.use, b.use), cmp.Compare(a.hash, b.hash))
	})
	for _, u := range fresh {
		p.giveNumber(&u.inst.Record)
		p.Instances.add(&u.inst.Record)
	}
}
