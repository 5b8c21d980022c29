package platformtest

// PushAddress adds Location to Earlier, and then writes it.
func (b *Browser) PushAddress(address string) {
	b.Earlier, b.Location = append(b.Earlier, b.Location), address
}

// Back takes Location from the end of Earlier. It does not tell the page.
func (b *Browser) Back() {
	last := len(b.Earlier) - 1
	b.Earlier, b.Location = b.Earlier[:last], b.Earlier[last]
}
