package world

// A Derived is a constant, or a function of the world that only reads.
type Derived[T comparable] struct {
	Constant T
	Func     func() (T, error)
}

// In returns the value now. If the function fails, it is the zero value and w has a Fault.
func (d Derived[T]) In(w *World) T {
	if d.Func == nil {
		return d.Constant
	}
	v, err := d.Func()
	if err != nil && w.fault == nil {
		w.fault = err
	}
	return v
}

// Never reports whether the value is zero in every state.
func (d Derived[T]) Never() bool {
	var zero T
	return d.Func == nil && d.Constant == zero
}

// A Check evaluates one function of state, for any Fault that it may give.
type Check func(w *World)

func appendCheck[T comparable](checks []Check, d Derived[T]) []Check {
	if d.Func == nil {
		return checks
	}
	return append(checks, func(w *World) { d.In(w) })
}

// Checks lists the room's functions of state.
func (r *Room) Checks() []Check {
	checks := appendCheck(appendCheck(appendCheck(nil, r.Fog), r.Music), r.Ambience)
	return appendCheck(appendCheck(appendCheck(checks, r.Painted), r.Tint), r.Weather)
}

// Checks lists the functions of state that count while b is in the hero's room or inventory.
func (b *Body) Checks() []Check {
	checks := appendCheck(appendCheck(appendCheck(appendCheck(nil, b.Solid), b.Opaque), b.Light), b.Sprite)
	if b.Walker != nil {
		checks = appendCheck(appendCheck(checks, b.Walker.Follow), b.Walker.Portrait)
	}
	return checks
}

// Checks lists the functions of state that count wherever the hero is.
func (s *Stage) Checks() (checks []Check) {
	for _, b := range s.cast {
		if b.Walker != nil {
			checks = appendCheck(checks, b.Walker.Playable)
		}
	}
	for _, b := range s.scheduled {
		checks = append(checks, func(w *World) { w.RoomOf(b) })
	}
	return checks
}

// Verify evaluates everything that the hero's room derives, and returns the first Fault.
func (w *World) Verify() error {
	room := w.Room()
	checks := append(room.Checks(), w.Stage.Checks()...)
	for _, b := range append(w.AppendPresent(w.Held(), room), w.Hero()) {
		checks = append(checks, b.Checks()...)
	}
	for _, check := range checks {
		check(w)
	}
	return w.Fault()
}
