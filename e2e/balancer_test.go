package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

// balancer returns the URL of a proxy that sends each request to the next node.
func (c *cluster) balancer() string {
	var requests atomic.Int64
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		node, _ := url.Parse(c.url(int(requests.Add(1) % 3)))
		r.SetURL(node)
		r.Out.Host = r.In.Host
	}})
	c.t.Cleanup(proxy.Close)
	return proxy.URL
}

func TestBothPagesPlayThroughALoadBalancerAndSitOutTheDatabase(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	site := c.balancer()
	p := newPage(t, 1280, 720)

	p.open(site + "/game")
	table := cardTable{p}
	table.settle()
	table.choose("#tile-b3")
	table.choose("#tile-c3")
	p.do(chromedp.Reload())
	table.settle()
	table.waitForTile("c3", "your Avatar")
	table.recordRefusals()
	c.Crash()
	table.choose("#end-turn")
	p.waitFor(`window.refusals.includes("could not save")`)
	c.Resume()
	c.awaitHealth(http.StatusOK)
	table.choose("#tile-c3") // or the page might take the next click for half of a double one
	p.click("#end-turn")
	p.waitForText("body", "Round 2")

	p.open(site + "/pacman")
	p.waitForText("#banner", "READY!")
	c.Crash()
	p.waitForText("#curtain", "cannot save")
	c.Resume()
	p.waitFor(`document.querySelector("#curtain").textContent + document.querySelector("#banner").textContent == ""`)
}
