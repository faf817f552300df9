"""Changes, actions, silence and realised cost, over a few refreshes."""

import pandas as pd

from refresh.landing import folder_workspace, land
from wearhouse.pipeline.running import refresh
from workspaces import published


def test_what_became_of_predictions_by_class(fleet, tmp_path):
    workspace = folder_workspace(tmp_path, cost_matrix=[[0, 1, 2], [200, 0, 7], [300, 200, 0]])
    land(workspace, "readouts/first.csv", fleet[0])
    land(workspace, "repairs/first.csv", fleet[1])
    refresh(workspace)
    listed = published(workspace, "from work_list order by priority").set_index("asset_id")
    booked, failing, surviving, retired = listed.index[:4]
    missed, silent = listed.index[-2:]
    assert listed["predicted_class"].iloc[:4].min() > 0 == listed.loc[missed, "predicted_class"]
    changes = published(workspace, "work_list_changes")
    assert set(changes["asset_id"]) == set(listed.query("predicted_class > 0").index)

    now = listed["as_of"]
    land(
        workspace,
        "actions/planner.csv",
        f"Asset,Time,Action,Until\n{booked},{now[booked]},Booked,{now[booked] + 500}\n"
        f"{retired},{now[retired] + 1},retired,\n",
    )
    repairs = [(failing, now[failing] + 5, 1), (missed, now[missed] + 5, 1)]
    land(workspace, "repairs/new.csv", pd.DataFrame(repairs, columns=list(fleet[1])))
    last = fleet[0].groupby("vehicle_id").tail(1)
    running_on = last[
        last["vehicle_id"].isin(set(listed.index) - {failing, missed, retired, silent})
    ]
    land(
        workspace,
        "readouts/new.csv",
        running_on.assign(time_step=running_on["time_step"] + 200, heat=70),
    )
    refresh(workspace)

    after = published(workspace, "from work_list order by priority").set_index("asset_id")
    assert not {failing, missed, retired} & set(after.index)
    assert list(after.index[-2:]) == [booked, silent]
    assert list(after.loc[booked, ["status", "is_within_capacity"]]) == ["booked", False]
    assert list(published(workspace, "silent_assets")["asset_id"]) == [silent]

    changes = published(workspace, "work_list_changes").set_index("asset_id")
    flagged = set(after.query("predicted_class > 0 and status == 'open'").index)
    was_flagged = set(listed.query("predicted_class > 0").index)
    assert set(changes.query("change == 'cleared'").index) == was_flagged - flagged
    assert set(changes.query("change == 'newly flagged'").index) == flagged - was_flagged
    assert changes.loc[failing, "status"] == "repaired"

    first = published(
        workspace, "from prediction_history qualify scored_at = min(scored_at) over ()"
    ).set_index("asset_id")
    outcomes = first.loc[[booked, retired, failing, missed, surviving, silent], "outcome"]
    assert list(outcomes) == [
        *("acted on", "acted on", "caught", "missed", "false alarm", "not known yet")
    ]
    costs = published(workspace, "realised_costs").set_index("outcome")
    assert costs.loc["missed", "total_cost"] == 300
    assert pd.isna(costs.loc["acted on", "total_cost"])
    assert costs["total_cost"].sum() == first["cost"].sum()
