"""A name may hold a word for a total. A real totals row is still refused."""

import pytest

from files.tables import read, write_workbook
from wearhouse.errors import WearhouseError

DATED = "asset_id,note,day,wear,heat\na,,2024-01-01,1,60\nb,,2024-01-01,2,70\nc,x,2024-01-01,6,95\n"
AGED = "asset_id,age,site,wear,heat\na,10,N,1,60\nb,20,S,2,70\nc,60,N,6,95\n"
NAMES = ["Total Rig 3", "Mean Creek 2", "TOTAL E&P 7", "Old Sum Pump", "Gesamtanlage 2"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "content",
    [
        DATED + "{},,2024-01-01,4,80\n",
        DATED + "{},,2024-01-01,4,\n",
        AGED + "{},15,N,4,80\n",
        AGED + "{},15,N,4,\n",
        "asset_id,wear\n{},4\n",
    ],
)
def test_an_asset_may_be_named_like_a_total(tmp_path, content, name):
    assert read(tmp_path / "f.csv", content.format(name))[-1] == (name, 4)


def test_also_in_a_sheet_and_with_the_word_last(tmp_path):
    rows = [line.split(",") for line in (DATED + "Port Mean,,2024-01-01,4,80").splitlines()]
    assert read(write_workbook(tmp_path / "f.xlsx", data=rows))[-1] == ("Port Mean", 4)


@pytest.mark.parametrize(
    "content",
    [
        DATED + "Total Rig 3,,,4,80\n",
        DATED + "Sum,,2024-01-01,4,80\n",
        DATED + "Total January,,2024-01-31,9,225\n",
        AGED + "Total pumps,90,all,9,225\n",
        AGED + "Mean Fleet,30,all,3,75\n",
        AGED + "Total pumps,3,,4,80\n",
        AGED + "Total (3 pumps),60,all,4,80\n",
        AGED + "Total for c,60,N,6,95\n",
        AGED + "c Total,60,N,6,95\n",
        AGED + ",Total pumps,all,9,225\n",
        "asset_id;wear\na;1.000,5\nb;2,25\nSumme Pumpen;1.002,75\n",
    ],
)
def test_a_totals_row_is_refused(tmp_path, content):
    with pytest.raises(WearhouseError, match="is a totals row"):
        read(tmp_path / "f.csv", content)
