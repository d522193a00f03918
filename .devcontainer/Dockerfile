# cdplab with its compilers, for amd64 and arm64. From the folder above this one:
#   docker build -t cdplab -f .devcontainer/Dockerfile .
#   docker run --rm -it -v "$PWD":/course cdplab
FROM condaforge/miniforge3

# The launcher makes this environment from environment.yml.
ENV CDPLAB_CONDA=/opt/cdplab
COPY . /opt/source
RUN bash /opt/source/cdplab --version \
 && /opt/cdplab/env/bin/meson install -C /opt/source/build --no-rebuild --quiet \
 && rm -r /opt/source/build \
 && conda clean --all --yes
ENV CDPLAB_CUDA=/opt/cdplab/env

WORKDIR /course
RUN cdplab completion bash >>/etc/bash.bashrc && cdplab doctor
CMD ["bash"]
