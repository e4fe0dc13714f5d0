#!/usr/bin/env bash
# Runs the example bot's three programs, with Rasa's shell in front. `make chat` calls this.
# Usage: chat.sh FOLDER_OF_RASA_NLG FOLDER_OF_RASA
set -eu
nlg_bin=$1 rasa_bin=$2
cd "$(dirname "$0")/../example_bot"
export SANIC_HOST=127.0.0.1 TF_CPP_MIN_LOG_LEVEL=3

listens() { (exec 3<>"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

# Usage: start PORT LOG COMMAND...
start() {
    local port=$1 log=$2
    shift 2
    "$@" >"$log" 2>&1 &
    until listens "$port"; do
        kill -0 $! 2>/dev/null || { cat "$log" >&2; exit 1; }
        sleep 0.2
    done
}

for port in 5005 5055 5056; do
    if listens $port; then
        echo "error: port $port is in use. Stop the program that holds it, and try again." >&2
        exit 1
    fi
done

trap 'kill $(jobs -p) 2>/dev/null; wait' EXIT
start 5056 models/nlg.log "$nlg_bin/rasa-nlg" serve .
start 5055 models/actions.log "$rasa_bin/python" -m rasa_sdk --actions actions
echo "Starting Rasa. Try \"I want cheap pizza\", and leave with /stop. The logs are in example_bot/models/."
"$rasa_bin/rasa" shell --interface 127.0.0.1 --model models/rasa.tar.gz 2>models/rasa.log ||
    { tail -n 20 models/rasa.log >&2; exit 1; }
