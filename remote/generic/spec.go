package generic

import (
	"errors"
	"fmt"
	"math"
	"net"
	"strconv"
	"strings"
)

const usage = "socket,DIR,HZ,HOST,PORT,udp|tcp,NAME or file,DIR,HZ,PATH,NAME[,repeat[,COUNT]]"

// A spec is the text after --generic=, taken apart.
type spec struct {
	medium   string // file, udp or tcp
	in, out  bool
	hz       float64
	place    string // a path, or HOST:PORT
	protocol string
	passes   int // through an input file
}

func parseSpec(text string) (s spec, err error) {
	fields := strings.Split(text, ",")
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	switch medium := strings.ToLower(fields[0]); {
	case medium == "socket" && len(fields) == 7:
		err = s.parseSocket(fields[3], fields[4], fields[5])
		s.protocol = fields[6]
	case medium == "file" && len(fields) >= 5 && len(fields) <= 7:
		s.medium, s.place, s.protocol = medium, fields[3], fields[4]
		s.passes, err = parseRepeat(fields[5:])
	case medium == "socket" || medium == "file":
		err = fmt.Errorf("got %d fields, want %s", len(fields), usage)
	default:
		err = fmt.Errorf("got the medium %q, want %s", fields[0], usage)
	}
	if err != nil {
		return s, err
	}

	direction := strings.ToLower(fields[1])
	s.in, s.out = direction == "in" || direction == "bi", direction == "out" || direction == "bi"
	s.hz, err = strconv.ParseFloat(fields[2], 64)
	switch {
	case !s.in && !s.out:
		return s, fmt.Errorf("DIR: got %q, want in, out or bi", fields[1])
	case s.medium == "file" && s.in && s.out:
		return s, errors.New("DIR: got bi, want in or out for a file")
	case s.medium == "file" && s.out && len(fields) > 5:
		return s, errors.New("only a file that is read can repeat")
	case err != nil || !(s.hz > 0) || math.IsInf(s.hz, 0):
		return s, fmt.Errorf("HZ: got %q, want a number above 0", fields[2])
	}
	return s, nil
}

func (s *spec) parseSocket(host, port, transport string) error {
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return fmt.Errorf("PORT: got %q, want 1 to 65535", port)
	}
	if s.medium = strings.ToLower(transport); s.medium != "udp" && s.medium != "tcp" {
		return fmt.Errorf("got the transport %q, want udp or tcp", transport)
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	s.place = net.JoinHostPort(strings.Trim(host, "[]"), port)
	return nil
}

func parseRepeat(fields []string) (passes int, err error) {
	switch {
	case len(fields) == 0:
		return 1, nil
	case !strings.EqualFold(fields[0], "repeat"):
		return 0, fmt.Errorf("got %q after NAME, want repeat", fields[0])
	case len(fields) == 1:
		return math.MaxInt, nil
	}
	if passes, err = strconv.Atoi(fields[1]); err != nil || passes < 1 {
		return 0, fmt.Errorf("COUNT: got %q, want a whole number above 0", fields[1])
	}
	return passes, nil
}
