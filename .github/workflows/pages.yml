# Publishes the static site. In the repository's settings, under Pages, set the source to "GitHub Actions".
# To include a lecture, set the repository variable LECTURE to its path, such as notes/week5.md.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: ~/.cache/svmviz
          key: runtime-${{ hashFiles('svmviz/hosts/site/*') }}
      - run: pip install .
      - run: svmviz site -o _site ${LECTURE:+--lecture "$LECTURE"}
        env:
          LECTURE: ${{ vars.LECTURE }}
      - uses: actions/upload-pages-artifact@v4

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
