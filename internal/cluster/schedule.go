package cluster

import (
	"strings"
	"time"
	_ "time/tzdata" // The function's image has no time zones.

	"github.com/robfig/cron/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A Schedule is a cron expression in a time zone.
type Schedule struct{ cron *cron.SpecSchedule }

// Next returns the first time of the schedule after t, in UTC.
func (s Schedule) Next(t time.Time) time.Time { return s.cron.Next(t).UTC() }

const maxScheduleBytes = 200

// schedule returns a daily one in place of one that it refuses.
func (v *validator) schedule(path *field.Path, text string, zone *time.Location) Schedule {
	const form = `use cron's five fields (minute, hour, day, month and weekday), such as "0 2 * * sat"`
	parsed := parseCron(text, zone)
	switch {
	case text == "":
		v.Refuse(field.Required(path, form))
	case parsed == nil:
		v.Refuse(field.Invalid(path, text, form))
	case parsed.Next(time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)).IsZero():
		v.Refuse(field.Invalid(path, text, "no such day exists; correct the day or the month"))
	default:
		return Schedule{parsed}
	}
	return Schedule{parseCron("@daily", zone)}
}

// parseCron returns nil for anything but five fields, or a name such as @daily.
func parseCron(text string, zone *time.Location) *cron.SpecSchedule {
	// The parser would read a time zone from a prefix such as TZ=, and panics if nothing follows it.
	if len(text) > maxScheduleBytes || strings.Contains(text, "=") {
		return nil
	}
	fields := strings.Fields(strings.ToLower(text))
	if len(fields) == 5 {
		fields[4] = withSundayAsZero(fields[4])
	}
	parsed, _ := cron.ParseStandard(strings.Join(fields, " "))
	spec, ok := parsed.(*cron.SpecSchedule)
	if !ok {
		return nil
	}
	spec.Location = zone
	return spec
}

// withSundayAsZero rewrites the weekdays of crontab, where Sunday may end a week, for a parser to which it only begins one.
func withSundayAsZero(weekdays string) string {
	parts := strings.Split(weekdays, ",")
	for i, part := range parts {
		switch from, to, _ := strings.Cut(part, "-"); {
		case part == "7":
			parts[i] = "0"
		case (to == "7" || to == "sun") && from != "sun":
			parts[i] = from + "-6,0"
		}
	}
	return strings.Join(parts, ",")
}

func (v *validator) timeZone(path *field.Path, name string) *time.Location {
	name, _ = Choice(strings.TrimSpace(name), "UTC")
	zone, err := time.LoadLocation(name)
	// Local would be the zone of whichever machine runs the function.
	if err != nil || zone == time.Local {
		v.Refuse(field.Invalid(path, name, "use a name from the time zone database, with its capital letters, such as Europe/Berlin"))
		return time.UTC
	}
	return zone
}
