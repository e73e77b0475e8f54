# Where things are for a command that npm installed. Its own folder may be root's, so the tools go into LEARN_HOME.

learn_parts='node servers'
learn_main=$learn_root/dist/node_modules/@coursewright/cli/src/main.js
if ! [ -e "$learn_main" ]; then
  echo "learn: $learn_root was never built. Install it again, without --ignore-scripts if it comes from git." >&2
  exit 1
fi

case ${LEARN_HOME-} in
  /*) learn_tools=$LEARN_HOME/tools ;;
  *[![:space:]]*) learn_tools=$PWD/$LEARN_HOME/tools ;;
  *) learn_tools=~/.coursewright/tools ;;
esac
