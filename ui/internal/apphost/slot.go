package apphost

// A Slot is the place in the page where one App at a time is shown.
type Slot struct{ host *Host }

// Put shows an App. Close the one before it first.
func (s *Slot) Put(host *Host) { s.host = host }

// Host returns the App whose frame belongs in the page, or nil. One that was closed stays
// for as long as it takes to tidy up.
func (s *Slot) Host() *Host {
	if s.host == nil || s.host.IsGone() {
		return nil
	}
	return s.host
}

// Close closes the App, if there is one.
func (s *Slot) Close() {
	if s.host != nil {
		s.host.Close()
	}
}

// WaitForTeardown blocks until an App that was closed is gone.
func (s *Slot) WaitForTeardown() {
	if s.host != nil && s.host.closing {
		s.host.platform.Wait(s.host.running.Done())
	}
}
