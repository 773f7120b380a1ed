import SauerNative.Theorems

/-! # What a file from `certify show --format lean --native` imports. It is no part of the library `Sauer`. -/
