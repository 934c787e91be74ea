package kfd

import "github.com/tblgo/tblgo/targetparser"

// xnackMode returns the mode of a process, given the value of HSA_XNACK. It is Any where
// the facts do not settle it.
//
// The driver has one mode for a whole process, and turns it on only if every GPU that the
// process may use allows that. Those that the runtime then hides count too.
func (t Topology) xnackMode(request string) targetparser.Setting {
	if request == "0" {
		return targetparser.Off
	}
	allowed, open := false, false
	for _, g := range t.GPUs {
		const firstWithASay = 9
		if g.ISA.Major != 0 && g.ISA.Major < firstWithASay {
			continue
		}
		switch t.Driver.xnackOf(g, request == "1") {
		case targetparser.Off:
			return targetparser.Off
		case targetparser.On:
			allowed = true
		default:
			open = true
		}
	}
	if allowed && !open {
		return targetparser.On
	}
	return targetparser.Any
}

// xnackOf returns the mode that a process would get if g were its only GPU.
func (d Driver) xnackOf(g GPU, requested bool) targetparser.Setting {
	gpu, known := g.ISA.Kind()
	switch {
	case g.ISA.Compare(targetparser.GFX1250.ISA()) >= 0: // drivers differ
		return targetparser.Any
	case g.ISA.Compare(targetparser.GFX1010.ISA()) >= 0:
		return targetparser.Off
	case !known:
		return targetparser.Any
	case requested && gpu.Has(targetparser.FeatureGFX90AInsts): // these switch for each process
		return targetparser.On
	case d.NoRetry == nil && (requested || !gpu.XNACKOffByDefault()):
		return targetparser.Any
	}
	noRetry := gpu.XNACKOffByDefault()
	if d.NoRetry != nil && *d.NoRetry != -1 {
		noRetry = *d.NoRetry != 0
	}
	if noRetry {
		return targetparser.Off
	}
	return targetparser.On
}
