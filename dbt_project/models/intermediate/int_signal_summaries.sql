{{ signal_summaries(ref('int_summary_readouts'), 'assets') }}
