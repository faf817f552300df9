models:
  - name: int_readouts_resent
    description: One row for each asset and time that was loaded more than once. The later load wins.
    config: {meta: {grain: [asset_id, readout_time]}}

  - name: int_resent_counts
    description: One row for each load that repeats or contradicts readouts, with how many.
    config: {meta: {grain: [load_id]}}

  - name: int_readouts_latest
    description: One row for each asset and time.
    config: {meta: {grain: [asset_id, readout_time]}}

  - name: int_readouts_resampled
    description: One row for each life and step of `fleet.resample`; none without that setting.
    config: {meta: {grain: [asset_id, readout_time]}}

  - name: int_gaps_filled
    description: One row for each readout that had a gap to fill.
    config: {meta: {grain: [asset_id, readout_time]}}

  - name: int_readouts_filled
    description: >
      One row for each readout. Gaps within a life are filled linearly in time, then forward;
      leading gaps stay NULL. `filled_signals` lists the numbers of the signals that were filled.
    config: {meta: {grain: [asset_id, readout_time]}}

  - name: int_counters_decumulated
    description: >
      One row for each readout, with each counter's step since the readout before. The step is NULL
      at a life's first readout.
    config: {meta: {grain: [asset_id, readout_time]}}

  - name: int_readouts_prepared
    description: >
      One row for each readout, with levels, increments and rates. Features read this. An increment
      is a step that is no fall.
    config: {meta: {grain: [asset_id, readout_time]}}

  - name: int_readouts_indexed
    description: One row for each readout, with its number, its life and its age.
    config: {meta: {grain: [asset_id, readout_time]}}
