package survey

import (
	"slices"

	"github.com/tblgo/tblgo/targetparser"
)

// A reach is the targets that a build has kernels for: in all, and in each file or member.
type reach struct {
	whole  targets
	places map[filePlace]targets
}

type filePlace struct{ file, member string }

func (o *Object) filePlace() filePlace { return filePlace{o.below, o.Member} }

// targets has an object for each Target.
type targets map[string]*Object

func reachOf(groups []Group) reach {
	r := reach{whole: targets{}, places: map[filePlace]targets{}}
	for _, g := range groups {
		for _, o := range g.Objects {
			if len(o.Object.Kernels) == 0 {
				continue
			}
			if r.places[o.filePlace()] == nil {
				r.places[o.filePlace()] = targets{}
			}
			r.whole[o.Target], r.places[o.filePlace()][o.Target] = o, o
		}
	}
	return r
}

// lacks reports whether a GPU that ran the old object has no code in the build, or none in the same file.
func (r reach) lacks(old *Object) bool {
	here, fileRemains := r.places[old.filePlace()]
	return !r.whole.serve(old) || fileRemains && !here.serve(old)
}

// serve reports whether there is code for every device that runs the old object.
func (t targets) serve(old *Object) bool {
	if t[old.Target] != nil {
		return true
	}
	devices := old.devices()
	return len(devices) > 0 && !slices.ContainsFunc(devices, func(device targetparser.TargetID) bool {
		for _, o := range t {
			if id, known := o.TargetID(); known && id.RunsOn(device) {
				return false
			}
		}
		return true
	})
}

// devices returns each GPU that runs the object, in each of the modes in which it does.
func (o *Object) devices() (all []targetparser.TargetID) {
	id, known := o.TargetID()
	if !known {
		return nil
	}
	gpus := id.Kind.CoveredGPUs()
	if len(gpus) == 0 {
		gpus = []targetparser.Kind{id.Kind}
	}
	for _, gpu := range gpus {
		for _, device := range gpu.TargetID().Variants() {
			if id.RunsOn(device) {
				all = append(all, device)
			}
		}
	}
	return all
}
