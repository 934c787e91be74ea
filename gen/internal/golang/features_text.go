package golang

// The code for features that is the same in every table.

const featureTemplate = `
// Has reports whether the $noun has f, by itself or because another feature implies it.
func (k $Kind) Has(f $Feature) bool {
	return f/64 < $words && k.row().features.words[f/64]>>(f%64)&1 != 0
}

// Features returns the features of the $noun, and all that they imply.
func (k $Kind) Features() $FeatureSet {
	return k.row().features
}

// $Features yields every feature.
func $Features() $iter.Seq[$Feature] {
	return func(yield func($Feature) bool) {
		for f := $Feature(1); f < $Feature(len($features)) && yield(f); f++ {
		}
	}
}

// known returns f, or zero if it is no feature's number.
func (f $Feature) known() $Feature {
	if f >= $Feature(len($features)) {
		return 0
	}
	return f
}

// String returns the feature's name.
func (f $Feature) String() string {
	return $features[f.known()].name
}

// Description returns a line about the feature, for people to read.
func (f $Feature) Description() string {
	return $features[f.known()].description
}

// Implies returns the features that come with f, directly or through others.
func (f $Feature) Implies() $FeatureSet {
	return $FeatureSet{}.Enable($features[f.known()].implies...)
}
`

const featureSetTemplate = `
// $FeatureSet is a set of features. It is a value that == compares, and the zero one is empty.
type $FeatureSet struct {
	words [$words]uint64
}

// Has reports whether f is in s.
func (s $FeatureSet) Has(f $Feature) bool {
	return f/64 < $words && s.words[f/64]>>(f%64)&1 != 0
}

// With returns s and the given features, but not what they imply.
func (s $FeatureSet) With(features ...$Feature) $FeatureSet {
	for _, f := range features {
		if f.known() != 0 {
			s.words[f/64] |= 1 << (f % 64)
		}
	}
	return s
}

// Without returns s less the given features, but with those that imply them.
func (s $FeatureSet) Without(features ...$Feature) $FeatureSet {
	return s.Difference($FeatureSet{}.With(features...))
}

// Enable returns s with the given features, and all that they imply.
func (s $FeatureSet) Enable(features ...$Feature) $FeatureSet {
	var more $FeatureSet
	more.spread(features, false)
	return s.Union(more)
}

// Disable returns s less the given features, and less all that imply them.
func (s $FeatureSet) Disable(features ...$Feature) $FeatureSet {
	var less $FeatureSet
	less.spread(features, true)
	return s.Difference(less)
}

// spread adds features to s, and all that they imply or, going back, all that imply them.
func (s *$FeatureSet) spread(features []$Feature, back bool) {
	for _, f := range features {
		if f.known() == 0 || s.words[f/64]>>(f%64)&1 != 0 {
			continue
		}
		s.words[f/64] |= 1 << (f % 64)
		if back {
			s.spread($features[f].impliedBy, back)
		} else {
			s.spread($features[f].implies, back)
		}
	}
}

// Apply returns s after changes such as "+a,-b", which enable and disable
// features from left to right. After an error it returns s as it was.
func (s $FeatureSet) Apply(changes string) ($FeatureSet, error) {
	changed := s
	for changes != "" {
		var change string
		if change, changes, _ = $strings.Cut(changes, ","); change == "" {
			continue
		}
		switch f, ok := $ParseFeature(change[1:]); {
		case change[0] != '+' && change[0] != '-':
			return s, $errors.New("want + or - before the feature " + $strconv.Quote(change))
		case !ok:
			return s, $errors.New("unknown feature " + $strconv.Quote(change[1:]))
		case change[0] == '+':
			changed = changed.Enable(f)
		default:
			changed = changed.Disable(f)
		}
	}
	return changed, nil
}

// Union returns the features that are in s or in t.
func (s $FeatureSet) Union(t $FeatureSet) $FeatureSet {
	for i := range s.words {
		s.words[i] |= t.words[i]
	}
	return s
}

// Difference returns the features that are in s and not in t.
func (s $FeatureSet) Difference(t $FeatureSet) $FeatureSet {
	for i := range s.words {
		s.words[i] &^= t.words[i]
	}
	return s
}

// Intersect returns the features that are in both s and t.
func (s $FeatureSet) Intersect(t $FeatureSet) $FeatureSet {
	return s.Difference(s.Difference(t))
}

// Len returns the number of features in s.
func (s $FeatureSet) Len() (n int) {
	for _, word := range s.words {
		n += $bits.OnesCount64(word)
	}
	return n
}

// All yields the features in s, in the order of their definitions.
func (s $FeatureSet) All() $iter.Seq[$Feature] {
	return func(yield func($Feature) bool) {
		for i, word := range s.words {
			for ; word != 0; word &= word - 1 {
				if !yield($Feature(i*64 + $bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// String returns the names of the features in s, with commas between.
func (s $FeatureSet) String() string {
	var names []string
	for f := range s.All() {
		names = append(names, f.String())
	}
	return $strings.Join(names, ",")
}

// $ParseFeatureSet reads what String returns. The set has just the named features, without what they imply.
func $ParseFeatureSet(names string) ($FeatureSet, error) {
	var s $FeatureSet
	for more := names != ""; more; {
		var name string
		name, names, more = $strings.Cut(names, ",")
		f, ok := $ParseFeature(name)
		if !ok {
			return $FeatureSet{}, $errors.New("unknown feature " + $strconv.Quote(name))
		}
		s = s.With(f)
	}
	return s, nil
}

// MarshalText returns what String does, or an error if a comma in a name keeps that from reading back.
func (s $FeatureSet) MarshalText() ([]byte, error) {
	names := s.String()
	if parsed, _ := $ParseFeatureSet(names); parsed != s {
		return nil, $errors.New("a comma is part of a name in the features " + $strconv.Quote(names))
	}
	return []byte(names), nil
}

// UnmarshalText accepts what $ParseFeatureSet does.
func (s *$FeatureSet) UnmarshalText(text []byte) error {
	parsed, err := $ParseFeatureSet(string(text))
	if err == nil {
		*s = parsed
	}
	return err
}
`
