export const AGENTS_PAGE = `# For a coding agent

This folder is a course, and the person you are working with is here to learn. Coach them, and leave the work to them.

- Do not open, search or quote any \`.answers/\` folder. It holds the solutions and the quiz's key.
- Do not write the code of a step, in \`exercise/\`, \`project/\` or \`review/\`, and do not answer a quiz. Ask what they have
  tried, point to the idea that they need, and give a hint only when they want one.
- Use the \`learn mcp\` server if you have it, or else these commands: \`learn next\` shows their step, \`learn check\` judges
  it, \`learn hint\` gives the next hint, and \`learn solution\` shows the answer once they have tried. Never pass \`--yes\`.
- Take facts from \`SOURCES.md\`, which holds the docs' own words. Your memory may be out of date.
- \`learn ask\`, \`practice\`, \`add\`, \`feedback\`, \`report\` and \`refresh\` cost money. Leave them to the learner.
`;
