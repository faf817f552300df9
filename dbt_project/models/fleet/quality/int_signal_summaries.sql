{{ signal_summaries(summary_cells(ref('int_summary_readouts'), 'assets'), 'assets') }}
