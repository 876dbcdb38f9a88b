package component

func (l *Link) carriesPackets() bool { return isPacket(l.typ) && l.source == l.tail.property }

func (l *Link) read() {
	l.version, l.value, l.fresh = l.source.whole.version, converted(l.source.Get(), l.convert), true
}

func (l *Link) write() error {
	l.fresh = false
	return l.target.store(l.value, changedLeaves)
}

// sample notes what the source has to send.
func (l *Link) sample() {
	switch {
	case l.source == nil:
	case l.carriesPackets():
		l.due = len(l.queue.packets)
	case l.version != l.source.whole.version || l.from.Tied():
		l.read()
	}
}

// endIfRemoved ends a link that has lost an end, once its packets are delivered.
func (l *Link) endIfRemoved() bool {
	if !l.to.Removed() && (!l.from.Removed() || len(l.queue.packets) > 0) {
		return false
	}
	head := l.head
	l.Stop()
	// An input that lists its sources must not go on listing this one's value.
	if len(head.in) == 0 && len(head.readers) > 0 && head.readers[0].spec.Multiple && !isPacket(l.typ) {
		initial := head.readers[0].spec.Default
		if initial == nil {
			initial = l.typ.Zero()
		}
		if err := head.property.setAsOwner(initial); err != nil {
			l.system.hooks.Fail(l.origin, err)
		}
	}
	return true
}

// carry passes on what the source has or, with a delay, had at the end of the last update.
func (l *Link) carry() {
	if !l.options.Delay {
		l.sample()
	}
	// A packet that finds the queue ahead full waits here.
	for ; l.due > 0 && l.head.send(l.queue.packets[0]) == nil; l.due-- {
		l.queue.packets = l.queue.packets[1:]
	}
	if l.fresh {
		if err := l.write(); err != nil {
			l.system.hooks.Fail(l.origin, err)
		}
	}
}
