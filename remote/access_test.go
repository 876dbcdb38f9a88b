package remote_test

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/propscript/propscript/remote"
)

const (
	counter   = `setprop("/n", 0)`
	increment = `{"children": [{"name": "property", "value": "/n"}, {"name": "step", "value": 1}]}`
)

func TestBeyondLoopbackNeedsATokenOrInsecure(t *testing.T) {
	for address, isLoopback := range map[string]bool{"127.0.0.1": true, "::1": true, "": false, "0.0.0.0": false, "::": false, "192.0.2.1": false} {
		ip := net.ParseIP(address)
		equal(t, address+" is allowed", remote.Access{}.Check(ip, address) == nil, isLoopback)
		must(t, remote.Access{Token: "secret"}.Check(ip, address))
		must(t, remote.Access{Insecure: true}.Check(ip, address))
	}
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		listener, err := remote.Access{}.Listen(address)
		if err == nil {
			listener.Close()
		}
		contains(t, address, fmt.Sprint(err), "other machines can reach "+address)
	}
}

func TestABarePortIsOnLoopback(t *testing.T) {
	listener, err := remote.Access{}.Listen("0")
	must(t, err)
	defer listener.Close()
	equal(t, "host", listener.Addr().(*net.TCPAddr).IP.String(), "127.0.0.1")
}

func TestTelnetWantsTheTokenFirst(t *testing.T) {
	r := start(t, remote.Access{Token: "secret"}, counter)
	for _, first := range []string{"set /n 1", "token wrong", "token secre", "token ", "secret"} {
		client := r.telnet()
		client.send(first + "\r\nset /n 1\r\n")
		equal(t, first, client.rest(), "-ERR \"the first line must be: token TOKEN\"\r\n")
	}
	equal(t, "with the token", r.telnet().ask("token secret\r\nget /n"), "/n = '0' (double)")
}

// refusesEveryRoute expects the script counter.
func (r *rig) refusesEveryRoute(h headers, want int) {
	r.Helper()
	what := fmt.Sprint(h)
	equal(r, "GET with "+what, r.request("GET /json/n", "", h).status, want)
	equal(r, "POST with "+what, r.request("POST /json/n", `{"value": 1}`, h).status, want)
	equal(r, "GET /run.cgi with "+what, r.request("GET /run.cgi?value=property-adjust", increment, h).status, want)
	equal(r, "POST /run.cgi with "+what, r.request("POST /run.cgi?value=property-adjust", increment, h).status, want)
	_, status := r.handshake("", h)
	equal(r, "WebSocket with "+what, status, want)
	r.holds("/n", "0")
}

func (r *rig) admitsEveryRoute(h headers) {
	r.Helper()
	what := fmt.Sprint(h)
	equal(r, "POST with "+what, r.request("POST /json/n", `{"value": 1}`, h).status, http.StatusOK)
	equal(r, "/run.cgi with "+what, r.request("POST /run.cgi?value=property-adjust", increment, h).body, "ok.")
	equal(r, "GET with "+what, field(r, r.request("GET /json/n", "", h).body, "value"), "2")
	_, status := r.handshake("", h)
	equal(r, "WebSocket with "+what, status, http.StatusSwitchingProtocols)
}

func TestHTTPAndWebSocketWantTheToken(t *testing.T) {
	r := start(t, remote.Access{Token: "secret"}, counter)
	r.refusesEveryRoute(nil, http.StatusUnauthorized)
	r.refusesEveryRoute(headers{"Authorization": "Bearer wrong"}, http.StatusUnauthorized)
	r.refusesEveryRoute(headers{"Authorization": "Bearer secret", "Origin": "http://other.example"}, http.StatusForbidden)
	equal(t, "a wrong token in the URL", r.request("GET /json/n?token=wrong", "", nil).status, http.StatusUnauthorized)

	// OPTIONS needs no token, so it must do nothing.
	equal(t, "OPTIONS", r.request("OPTIONS /json/n", `{"value": 1}`, nil).body, "")
	equal(t, "OPTIONS", r.request("OPTIONS /run.cgi?value=property-adjust", increment, nil).body, "")
	r.holds("/n", "0")

	r.admitsEveryRoute(headers{"Authorization": "Bearer secret"})
	r.admitsEveryRoute(headers{"Authorization": "Bearer secret", "Host": "cockpit.example"})
	_, status := r.handshake("?token=secret", nil)
	equal(t, "the token in the URL", status, http.StatusSwitchingProtocols)
}

func TestOtherSitesAreRefused(t *testing.T) {
	r := start(t, remote.Access{}, counter)
	for _, h := range []headers{
		{"Origin": "http://other.example"},
		{"Origin": "http://127.0.0.1:1"},
		{"Origin": "null"},
		{"Referer": "http://other.example/page"},
		{"Sec-Fetch-Site": "cross-site"},
		{"Sec-Fetch-Site": "same-site"},
		{"Host": "other.example"},
		{"Host": "localhost.other.example", "Origin": "http://localhost.other.example", "Sec-Fetch-Site": "same-origin"},
	} {
		r.refusesEveryRoute(h, http.StatusForbidden)
	}
	equal(t, "a browser that names no page", r.request("GET /run.cgi?value=null", "", headers{"User-Agent": "Mozilla/5.0"}).status, http.StatusForbidden)
	r.admitsEveryRoute(headers{"Origin": "http://" + r.httpAddress, "Sec-Fetch-Site": "same-origin"})
	r.admitsEveryRoute(headers{"Host": "localhost"})
}

func TestAnAllowedOriginIsAdmittedAlone(t *testing.T) {
	const panel = "http://panel.example:3000"
	r := start(t, remote.Access{Origins: []string{panel}}, counter)
	for _, other := range []string{"http://panel.example", panel + "0", "https://panel.example:3000"} {
		r.refusesEveryRoute(headers{"Origin": other}, http.StatusForbidden)
	}
	h := headers{"Origin": panel, "Sec-Fetch-Site": "cross-site"}
	r.admitsEveryRoute(h)
	equal(t, "preflight", r.request("OPTIONS /json/n", "", h).header.Get("Access-Control-Allow-Origin"), panel)
}

func TestHTTPToTheTelnetPortWritesNothing(t *testing.T) {
	r := start(t, remote.Access{}, counter)
	for _, url := range []string{"/", "/" + strings.Repeat("x", 64<<10)} {
		client := r.telnet()
		// The server may hang up before it has taken everything.
		_, _ = fmt.Fprintf(client.connection, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: 10\r\n\r\nset /n 1\r\n", url)
		client.rest()
		r.holds("/n", "0")
	}
}
