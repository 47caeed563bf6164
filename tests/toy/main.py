from protocol import cli
from tests.toy.adapter import ADAPTER

if __name__ == "__main__":
    cli.main(ADAPTER)
