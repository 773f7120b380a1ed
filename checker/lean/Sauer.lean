import Sauer.Examples
import Sauer.Kernel.Natarajan
import Sauer.Kernel.Polynomials
import Sauer.Kernel.PseudoCube
import Sauer.Kernel.Sizes
import Sauer.Results.Columns
import Sauer.Results.LogLog
import Sauer.Results.Maximum
import Sauer.Results.NatarajanOne
import Sauer.Results.NoRepeats
import Sauer.Results.ShatteredSum
import Sauer.Results.Thresholds
import Sauer.Theorem

/-! # What `import Sauer` gives: the definitions, the theorems, and the checks that the kernel runs -/
