# AI4I 2020 (S. Matzka, UCI no. 601), with the derived columns and codes of the symbolic study.
columns:
  - Air temperature [K]
  - Process temperature [K]
  - Rotational speed [rpm]
  - Torque [Nm]
  - Tool wear [min]
editions:
  AI4I 2020, UCI edition: [Machine failure, TWF, HDF, PWF, OSF, RNF]
  AI4I 2020, Kaggle edition: [Target, Failure Type]
codes:
  Type: {M: 0, L: 1, H: 2}
  Failure Type:
    No Failure: 0
    Power Failure: 1
    Tool Wear Failure: 2
    Overstrain Failure: 3
    Random Failures: 4
    Heat Dissipation Failure: 5
derived:
  temp_diff: '"Process temperature [K]" - "Air temperature [K]"'
  temp_ratio: '"Process temperature [K]" / "Air temperature [K]"'
  rpm_diff: '"Torque [Nm]" - "Rotational speed [rpm]"'
  rpm_ratio: '"Torque [Nm]" / "Rotational speed [rpm]"'
