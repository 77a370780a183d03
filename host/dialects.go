package host

func (h *Host) addDialects(p *Plugin) error {
	for i := range p.Dialects {
		h.context.Add(p.Dialects[i].Stub())
	}
	if len(p.Dialects) > 0 {
		h.remoteDialects = append(h.remoteDialects, p)
	}
	return nil
}
