package codeobject

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
)

// CheckRunsOn returns nil if the object's code suits the device, or else why not.
// In a HIP bundle, its entry must suit the device too. It does not ask whether the object is loadable.
func (o *Object) CheckRunsOn(device targetparser.TargetID) error {
	id, err := o.knownTarget()
	if err != nil {
		return err
	}
	if why := id.WhyNot(device); why != "" {
		return errors.New(why)
	}
	if err := o.checkEntry(device); err != nil {
		return err
	}
	if have, need := o.Flags.GenericVersion(), device.Kind.MinGenericVersion(); id.Kind.Covers(device.Kind) && have < need {
		return fmt.Errorf("the code is version %d of %s, and %s needs version %d", have, id.Kind, device.Kind, need)
	}
	return nil
}

// checkEntry says why HIP does not look at the object for the device, if it does not.
func (o *Object) checkEntry(device targetparser.TargetID) error {
	entry, isHIP, err := o.entryTarget()
	if err == nil && isHIP && !entry.RunsOn(device) {
		err = fmt.Errorf("HIP goes by its entry in the bundle, which is for %s", entry)
	}
	return err
}

// Select returns the objects that a runtime would take for the device: those that
// [Bundle.Select] gives for each bundle. It is an error, with the reasons, if there
// are no objects or if any bundle has none that runs there. The objects of a
// bundle must be next to each other, as Read returns them.
func Select(objects []Object, device targetparser.TargetID) ([]Object, error) {
	if len(objects) == 0 {
		return nil, fmt.Errorf("no code object runs on %s: there are none", device)
	}
	var chosen []Object
	for rest := objects; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Bundle == rest[0].Bundle {
			n++
		}
		best, reasons := Bundle{Objects: rest[:n]}.Select(device)
		if best == nil {
			where := ""
			if n < len(objects) {
				where = fmt.Sprintf(" of bundle %d", rest[0].Bundle)
			}
			return nil, fmt.Errorf("no code object%s runs on %s:\n  %s", where, device, strings.Join(reasons, "\n  "))
		}
		for _, o := range best {
			chosen = append(chosen, *o)
		}
		rest = rest[n:]
	}
	return chosen, nil
}

// Select returns the object that suits the device best. A device that leaves a
// mode open can be in either, so it needs code for both, and can get two objects.
// If code is missing, Select returns a line for each object that says why it will not do.
func (b Bundle) Select(device targetparser.TargetID) (chosen []*Object, reasons []string) {
	for _, exact := range device.Variants() {
		o := b.best(exact)
		if o == nil {
			return nil, b.reasons(device)
		}
		if !slices.Contains(chosen, o) {
			chosen = append(chosen, o)
		}
	}
	return chosen, nil
}

func (b Bundle) best(device targetparser.TargetID) *Object {
	var offered []*Object
	var ids []targetparser.TargetID
	for i := range b.Objects {
		o := &b.Objects[i]
		id, isHIP, err := o.entryTarget()
		if !isHIP {
			id, _ = o.TargetID()
			err = o.CheckRunsOn(device)
		}
		if err == nil {
			offered, ids = append(offered, o), append(ids, id)
		}
	}
	// HIP tries no second entry if the code of the best one does not load.
	if i, ok := targetparser.Best(device, ids); ok && offered[i].CheckRunsOn(device) == nil {
		return offered[i]
	}
	return nil
}

func (b Bundle) reasons(device targetparser.TargetID) (lines []string) {
	for _, o := range b.Objects {
		line := "it would run, but HIP takes another entry"
		if err := o.CheckRunsOn(device); err != nil {
			line = err.Error()
		}
		if err := o.checkEntryAgrees(); err != nil {
			line = err.Error()
		}
		if id, known := o.TargetID(); known {
			line = id.String() + ": " + line
		}
		lines = append(lines, line)
	}
	return lines
}
