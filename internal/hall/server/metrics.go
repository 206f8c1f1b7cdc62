package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

// metrics are what /metrics reports.
type metrics struct {
	registry                 *prometheus.Registry
	add                      promauto.Factory
	created, records, errors *prometheus.CounterVec
	sockets                  *prometheus.GaugeVec
	saveSeconds              prometheus.Histogram
	saveFailures             prometheus.Counter
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(prometheus.WrapRegistererWithPrefix("gamehall_", registry))
	counter := func(name, help, label string) *prometheus.CounterVec {
		return add.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	m := &metrics{
		registry:     registry,
		add:          add,
		created:      counter("matches_created_total", "Matches made.", "game"),
		records:      counter("records_total", "Records added to match logs.", "kind"),
		errors:       counter("errors_total", "Requests and actions that were refused or failed.", "code"),
		sockets:      add.NewGaugeVec(prometheus.GaugeOpts{Name: "sockets", Help: "Open sockets."}, []string{"game"}),
		saveFailures: add.NewCounter(prometheus.CounterOpts{Name: "save_failures_total", Help: "Appends that the store refused."}),
		saveSeconds: add.NewHistogram(prometheus.HistogramOpts{
			Name: "save_seconds", Help: "Time for an append to reach the disk.", Buckets: prometheus.ExponentialBuckets(0.0005, 2, 14),
		}),
	}
	// A count that first appears as 1 would show no increase, so each starts at 0.
	for _, kind := range record.Kinds {
		m.records.WithLabelValues(string(kind))
	}
	for _, code := range ownCodes {
		m.errors.WithLabelValues(code)
	}
	for _, known := range knownErrors {
		m.errors.WithLabelValues(known.code)
	}
	return m
}

func (m *metrics) addGame(name string) {
	m.created.WithLabelValues(name)
	m.sockets.WithLabelValues(name)
}

// CountRefusal has /metrics give a code of a game's refusals from the start, as 0.
func (s *Server) CountRefusal(code string) { s.metrics.errors.WithLabelValues(code) }

// Gauge adds a number to /metrics, which is read each time that they are.
func (s *Server) Gauge(name, help string, read func() int) {
	s.metrics.add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
}

func (m *metrics) serve(w http.ResponseWriter, r *http.Request) error {
	promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}).ServeHTTP(w, r)
	return nil
}

// A meteredStore counts what is written to a store.
type meteredStore struct {
	store.Store
	*metrics
}

func (s meteredStore) Create(ctx context.Context, header record.Header, seats []record.Seat, content []byte) error {
	err := s.Store.Create(ctx, header, seats, content)
	if err == nil {
		s.created.WithLabelValues(header.Game).Inc()
	}
	return err
}

func (s meteredStore) Append(ctx context.Context, match string, records ...record.Record) error {
	began := time.Now()
	if err := s.Store.Append(ctx, match, records...); err != nil {
		if !errors.Is(err, store.ErrConflict) { // losing a race to another node is no failure
			s.saveFailures.Inc()
		}
		return err
	}
	s.saveSeconds.Observe(time.Since(began).Seconds())
	for _, r := range records {
		s.records.WithLabelValues(string(r.Kind)).Inc()
	}
	return nil
}

func (s *Server) serveHealth(w http.ResponseWriter, r *http.Request) error {
	if err := s.Hall.Store.Health(r.Context()); err != nil {
		s.healthLog.Do(func() { s.options.Log.Error("the store is failing", "cause", err) })
		if errors.Is(err, store.ErrDamaged) {
			return err
		}
		return newError(http.StatusServiceUnavailable, "unhealthy", "the database is down or cannot be written to; the server's log says why")
	}
	return WriteJSON(w, http.StatusOK, map[string]string{"status": "ok"})
}
