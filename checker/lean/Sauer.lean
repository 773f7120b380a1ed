import Sauer.Examples
import Sauer.Kernel.Natarajan
import Sauer.Kernel.PseudoCube
import Sauer.Kernel.Sizes
