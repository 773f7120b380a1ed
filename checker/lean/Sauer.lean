import Sauer.Examples
import Sauer.Theory.Natarajan
import Sauer.Theory.Slices
