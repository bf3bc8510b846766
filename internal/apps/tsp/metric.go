package tsp

import "math"

// A point has up to three coordinates. On a globe they are latitude and longitude.
type point [3]float64

// A metric is a rule for the distance between two points.
type metric func(a, b point) float64

// tsplibMetrics are the values of EDGE_WEIGHT_TYPE that go with coordinates.
var tsplibMetrics = map[string]metric{
	"EUC_2D": rounded(euclidean), "EUC_3D": rounded(euclidean),
	"MAN_2D": rounded(manhattan), "MAN_3D": rounded(manhattan),
	"MAX_2D": rounded(maximum), "MAX_3D": rounded(maximum),
	"CEIL_2D": func(a, b point) float64 { return math.Ceil(euclidean(a, b)) },
	"ATT":     func(a, b point) float64 { return math.Ceil(math.Sqrt(squared(a, b) / 10)) },
	"GEO":     tsplibGeo,
}

func (m metric) table(points []point) [][]float64 {
	distances := square(len(points))
	for i, a := range points {
		for j, b := range points[:i] {
			distances[i][j] = m(a, b)
			distances[j][i] = distances[i][j]
		}
	}
	return distances
}

func rounded(m metric) metric { return func(a, b point) float64 { return math.Round(m(a, b)) } }

func gaps(a, b point) (x, y, z float64) {
	return math.Abs(a[0] - b[0]), math.Abs(a[1] - b[1]), math.Abs(a[2] - b[2])
}

func squared(a, b point) float64 {
	x, y, z := gaps(a, b)
	return x*x + y*y + z*z
}

func euclidean(a, b point) float64 { return math.Sqrt(squared(a, b)) }

func manhattan(a, b point) float64 {
	x, y, z := gaps(a, b)
	return x + y + z
}

func maximum(a, b point) float64 { return max(gaps(a, b)) }

// greatCircle is the distance in kilometres between points in decimal degrees, on a sphere of the earth's mean radius.
func greatCircle(a, b point) float64 {
	const radius = 6371.0088
	return radius * arc(a, b, math.Pi/180)
}

// tsplibGeo keeps TSPLIB's own radius, π and rounding, on which its published optima depend.
func tsplibGeo(a, b point) float64 {
	const radius, pi = 6378.388, 3.141592
	return math.Floor(radius*arc(fromMinutes(a), fromMinutes(b), pi/180) + 1)
}

// fromMinutes turns angles written as DDD.MM into decimal degrees.
func fromMinutes(p point) point {
	for i, angle := range p {
		degrees, minutes := math.Modf(angle)
		p[i] = degrees + minutes*100/60
	}
	return p
}

// arc returns the angle between two points of a sphere, by the haversine formula.
func arc(a, b point, degree float64) float64 {
	north, east := math.Sin((a[0]-b[0])*degree/2), math.Sin((a[1]-b[1])*degree/2)
	haversine := north*north + math.Cos(a[0]*degree)*math.Cos(b[0]*degree)*east*east
	return 2 * math.Asin(math.Sqrt(min(max(haversine, 0), 1)))
}
