import re

import pytest

from core.language.names import FULL_NAME, NAME


@pytest.mark.parametrize("name", ["Noor Haddad", "Émile O’Brien", "Ana van der Berg", "Jo McKay-Smith"])
def test_a_name_is_taken_whole_even_where_case_is_ignored(name):
    assert re.findall(FULL_NAME, f"ask {name} about VAT", re.IGNORECASE) == [name]
    assert re.findall(NAME, f"it is {name}’s job") == [name]
