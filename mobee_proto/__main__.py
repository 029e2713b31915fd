# Not a relative import: the service's workers load this file by its path.
from mobee_proto._cli import main

if __name__ == "__main__":
    main(prog_name="mobee-proto")
