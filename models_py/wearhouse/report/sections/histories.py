"""An asset's latest readouts: its risk, and the measure behind each reason with its usual range."""

from datetime import datetime
from typing import Any

from wearhouse.report.source import Source, grouped


def read_histories(source: Source, count: int) -> list[dict[str, Any]]:
    """Return the curves of the first `count` assets of the work list, in its order."""
    listed = f"(select asset_id, priority from work_list where priority <= {count})"
    risks = source.rows(
        f"""
        select asset_id, list(readout_time order by readout_number) as times,
            list(printf('%.3g', failure_risk)::double order by readout_number) as risks
        from {listed} left join risk_trends using (asset_id)
        group by priority, asset_id order by priority
        """
    )
    measures = source.rows(
        f"""
        select asset_id, signal || if(measure in ('value', 'age'), '', ': ' || measure) as title,
            [usual_low, usual_high] as band,
            list(printf('%.6g', trends.value)::double order by readout_number) as cells
        from reason_trends as trends
        semi join {listed} using (asset_id)
        join asset_reasons using (asset_id, rank)
        group by asset_id, rank, title, band order by asset_id, rank
        """
    )
    by_asset = grouped(measures, "asset_id")
    return [
        {
            "times": [_plottable(time) for time in asset["times"]],
            "risks": asset["risks"],
            "curves": [
                (own["title"], own["cells"], own["band"])
                for own in by_asset.get(asset["asset_id"], [])
            ],
        }
        for asset in risks
    ]


def _plottable(time: datetime | float) -> str | float:
    return str(time).removesuffix(" 00:00:00") if isinstance(time, datetime) else time
